// The claims that one scenario's outcome cannot show, proved in whole sessions of the real Claude Code.
import { expect, test } from 'vitest';
import { runSession } from '../../../../src/engines/real/session.ts';
import { RULES } from '../../../../src/validate/rules/index.ts';
import { HOST } from '../../../support/sandbox.ts';
import { projectOf } from '../../support/project.ts';
import { SETUPS } from '../../support/setups.ts';

const ruleCalled = (name) => RULES.find(({ id }) => id === name);
const bash = (command) => ({ tool: 'Bash', input: { command } });

async function sessionIn(tree, script = () => ({})) {
  const box = projectOf(tree);
  const { projectDir, homeDir } = box;
  return { box, ...(await runSession({ path: HOST }, { projectDir, homeDir, ...script(box) })) };
}

test('no-terminal, state-does-not-last and starts-itself: what a hook has, and what it keeps', async () => {
  const on = (command) => [{ hooks: [{ type: 'command', command }] }];
  const hooks = {
    SessionStart: on('export STAGE=test'),
    PreToolUse: on('echo "$$" >> pids; (: > /dev/tty) 2>/dev/null || echo none > terminal'),
    Stop: on('jq .stop_hook_active > active'),
  };
  const { box } = await sessionIn({ '.claude/settings.json': { hooks } }, () => ({
    steps: [bash('echo "<$STAGE>" > stage'), bash('true')],
    args: ['--allowedTools', 'Bash'],
  }));
  expect(new Set(box.read('pids').trim().split('\n')).size).toBe(2);
  // The session is one of `claude -p`: it fires the project's Stop hook, with nothing to show who started it.
  expect(['stage', 'terminal', 'active'].map(box.read)).toEqual(['<>\n', 'none\n', 'false\n']);
});

test('transcript-shape: only the good example finds the prompt', async () => {
  const { bad, good } = ruleCalled('transcript-shape');
  const kept = async (tree) => (await sessionIn(tree, () => ({ prompt: 'Keep this.' }))).box.read('prompts');
  expect(await kept(bad)).toBe('');
  expect(await kept(good)).toContain('Keep this.');
});

test('worktree-without-path: only the good example gives a worktree', async () => {
  const { bad, good } = ruleCalled('worktree-without-path');
  const steps = [{ tool: 'EnterWorktree', input: { name: 'trial' } }];
  const isMade = async (tree) => (await sessionIn(tree, () => ({ steps }))).modelSaw('Created worktree');
  expect([await isMade(bad), await isMade(good)]).toEqual([false, true]);
});

test("plugin-not-portable: a plugin's own tool is matched only with the prefix", async () => {
  const { broken, working } = SETUPS.find(({ name }) => name === 'plugin-mcp-matcher');
  const tool = 'mcp__plugin_desk_tracker__close_ticket';
  const script = (box) => ({
    steps: [{ tool, input: {} }],
    args: ['--plugin-dir', box.projectDir, '--allowedTools', tool],
  });
  expect((await sessionIn(broken, script)).modelSaw('TICKET CLOSED')).toBe(true);
  expect((await sessionIn(working, script)).modelSaw('only the reporter')).toBe(true);
});
