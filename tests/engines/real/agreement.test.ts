// Answers that Claude Code drops without a word, and cases that it would refuse before any hook.
import { expect, test } from 'vitest';
import { runSession } from '../../../src/engines/real/session.ts';
import { simulate } from '../../../src/engines/simulator/simulate.ts';
import { HOST, sandbox } from '../../support/sandbox.ts';
import { decides, fire, on, prints, refuses } from './support.ts';

const SETTINGS = '.claude/settings.json';
const bothEngines = async (box, scenario) => [await simulate(scenario, box.site), await fire(box, scenario)];

const APPROVALS = {
  PreToolUse: (updatedInput) => decides('allow', { updatedInput }),
  PermissionRequest: (updatedInput) =>
    prints({
      hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow', updatedInput } },
    }),
};

test.each(Object.keys(APPROVALS))('on %s, ExitPlanMode is approved only with updatedInput', async (event) => {
  for (const [input, verdict] of [
    [undefined, 'none'],
    [{}, 'approve'],
  ]) {
    const box = sandbox({ files: { [SETTINGS]: on(event, APPROVALS[event](input)) } });
    const outcomes = await bothEngines(box, {
      event,
      fields: { tool_name: 'ExitPlanMode', tool_input: {}, permission_mode: 'plan' },
    });
    expect(outcomes.map((each) => each.verdict ?? each.skipped)).toEqual([verdict, verdict]);
    for (const { handlers } of outcomes) expect(/has no updatedInput/.test(handlers[0].problems.join())).toBe(!input);
    if (event !== 'PreToolUse') continue;
    const args = ['--permission-mode', 'plan', '--permission-prompt-tool', 'stdio'];
    const session = await runSession({ path: HOST }, { ...box, args, steps: [{ tool: 'ExitPlanMode', input: {} }] });
    expect(session.modelSaw('approved exiting plan mode')).toBe(verdict === 'approve');
  }
});

test('both engines report an updatedToolOutput of the wrong shape', async () => {
  const hook = prints({ hookSpecificOutput: { hookEventName: 'PostToolUse', updatedToolOutput: 'hidden' } });
  const box = sandbox({ files: { [SETTINGS]: on('PostToolUse', hook) } });
  for (const { handlers } of await bothEngines(box, { event: 'PostToolUse', fields: { tool_name: 'Bash' } }))
    expect(handlers[0].problems).toEqual([expect.stringContaining('does not have the shape')]);
});

test('a saved Edit case runs in Claude Code', async () => {
  const box = sandbox({ files: { [SETTINGS]: on('PreToolUse', refuses('No')), 'app.txt': 'port = 3000\n' } });
  expect((await box.hookwright(['try', '--edit', 'app.txt', '--save', 'an edit', '--yes'])).code).toBe(0);
  const { hooks } = (await box.hookwright(['test', '--host', '--json'])).json();
  expect(hooks[0].cases).toMatchObject([{ status: 'passed', engine: 'host' }]);
});

test('on PermissionRequest, an approval with an input holds unless an ask rule covers the call', async () => {
  const input = { command: 'touch marker' };
  for (const [ask, verdict] of [
    [[], 'approve'],
    [['Bash(touch:*)'], 'none'],
  ]) {
    const settings = { ...on('PermissionRequest', APPROVALS.PermissionRequest(input)), permissions: { ask } };
    const box = sandbox({ files: { [SETTINGS]: settings } });
    const outcomes = await bothEngines(box, { event: 'PermissionRequest', fields: { tool_input: input } });
    expect([...outcomes.map((each) => each.verdict), box.exists('marker')]).toEqual([verdict, verdict, false]);
    await runSession({ path: HOST }, { ...box, steps: [{ tool: 'Bash', input }] });
    expect(box.exists('marker')).toBe(verdict === 'approve');
  }
});
