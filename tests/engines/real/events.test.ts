import { expect, test } from 'vitest';
import { EVENT_NAMES, EVENTS } from '../../../src/claude/contract/events.ts';
import { payloadOf } from '../../../src/claude/contract/samples.ts';
import { sandbox } from '../../support/sandbox.ts';
import { command, fire, on, TOUCH } from './support.ts';

const STOPPED = [
  ...['UserPromptSubmit', 'UserPromptExpansion', 'PreSkillShellCommand', 'PreToolUse', 'PostToolBatch'],
  ...['SubagentStop', 'TaskCreated', 'TaskCompleted', 'Stop', 'TeammateIdle', 'ConfigChange', 'WorktreeCreate'],
  ...['WorktreeRemove', 'PreCompact', 'PreModelSwitch', 'Elicitation', 'ElicitationResult'],
];

/** Where a scenario says more than the sample does. */
const FIELDS = {
  SessionStart: { source: 'resume' },
  PreToolUse: TOUCH.fields,
  PostToolUse: { ...TOUCH.fields, tool_response: { stdout: 'scripted' } },
  PostToolUseFailure: { ...TOUCH.fields, error: 'Exit code 7' },
  Stop: { stop_hook_active: true, last_assistant_message: 'All done.' },
  Notification: { notification_type: 'idle_prompt' },
};

test.each(EVENT_NAMES)("%s reaches a hook once, with the scenario's payload", async (event) => {
  const hook = command('cat >> "$CLAUDE_PROJECT_DIR/heard"; echo no >&2; exit 2');
  const box = sandbox({ files: { '.claude/settings.json': on(event, hook), 'src/app.ts': '' } });
  const scenario = { event, fields: FIELDS[event] ?? {} };

  const outcome = await fire(box, scenario);

  const verdict = STOPPED.includes(event) ? 'block' : 'none';
  expect(outcome).toMatchObject({ verdict, handlers: [{ ran: true, exitCode: 2, failed: false }] });
  const wanted = payloadOf(scenario, { projectDir: box.projectDir, transcriptPath: '' });
  const own = Object.keys(EVENTS[event].sample).filter((name) => !/_id$|transcript|duration|suggestions/.test(name));
  const fields = ['hook_event_name', 'session_id', ...own].map((name) => [name, wanted[name]]);
  expect(box.readJson('heard')).toMatchObject(Object.fromEntries(fields));
  expect(box.exists('marker')).toBe(false);
});

test.each([
  ['a malformed payload', { ...TOUCH, rawStdin: '{' }, /malformed/],
  ['a payload past the limit', { event: 'UserPromptSubmit', fields: { prompt: 'x'.repeat(1e6) } }, /1,000,000/],
  ['a folder that does not exist', { event: 'Stop', fields: { cwd: '/no/such/folder' } }, /does not exist/],
  ["a skill's own inline command", { ...TOUCH, event: 'PreSkillShellCommand' }, /really runs/],
  [
    'a call that Claude Code refuses first',
    { event: 'PreToolUse', fields: { tool_name: 'Edit' } },
    /File does not exist/,
  ],
  ['a field that Claude Code will not send', { event: 'Stop', fields: { agent_id: 'a1' } }, /with this agent_id/],
])('%s is skipped, with the reason', async (_, scenario, reason) => {
  expect(await fire(sandbox(), scenario)).toEqual({ skipped: expect.stringMatching(reason) });
});
