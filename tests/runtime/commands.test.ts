import { describe, expect, test } from 'vitest';
import { bash, LANGUAGES, placeHook } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';

describe.each(LANGUAGES)('%s', (language) => {
  const hookOf = (rule, purpose = 'assist') =>
    placeHook(sandbox({ files: { a: '1\n', b: '2\n' } }), { name: 'probe', purpose, rules: [rule] }, language);

  test.each([
    ['grep -x 1 a', 'deny'],
    ['grep -x 2 a', 'pass'],
    ['grep -c 2 a', 'pass'],
    ['test -f c && echo yes', 'pass'],
    ['diff a b', 'deny'],
    ['grep -x 1 missing', 'crash'],
    ['cat missing | grep 1', 'crash'],
    ['no-such-program | cat', 'crash'],
    ['echo half; exit 1', 'crash'],
  ])('prints `%s`: %s', async (prints, wanted) => {
    const hook = hookOf({ at: 'PreToolUse', when: { prints }, do: { deny: 'No.' } }, 'enforce');
    const { code, stdout } = await hook.fire('PreToolUse', bash('ls'));
    expect(code === 2 ? 'crash' : stdout.includes('deny') ? 'deny' : 'pass').toBe(wanted);
  });

  test('the user hears of a failing command once in a session', async () => {
    const hook = hookOf({ at: 'PostToolUse', do: { run: 'no-such-formatter' } });
    expect((await hook.fire('PostToolUse')).json()).toEqual({ systemMessage: expect.stringMatching(/no-such-f/) });
    expect((await hook.fire('PostToolUse')).stdout).toBe('');
    expect((await hook.fire('PostToolUse', { session_id: 'next' })).stdout).toContain('systemMessage');
    const atEnd = await hookOf({ at: 'SessionEnd', do: { run: 'false' } }).fire('SessionEnd');
    expect(atEnd).toMatchObject({ code: 1, stderr: expect.stringContaining('exited with code 1') });
  });

  test("a linter's own failure goes to the user, and its findings to Claude", async () => {
    const lint = async (command) => {
      const when = { fails: { command, exitCodes: [1] } };
      return (await hookOf({ at: 'PostToolUse', when, do: { block: '{match}' } }).fire('PostToolUse')).json();
    };
    expect(await lint('echo unused; exit 1')).toEqual({ decision: 'block', reason: 'unused' });
    expect(await lint('echo bad config; exit 2')).toEqual({ systemMessage: expect.stringContaining('bad config') });
  });

  test("a guard whose command would start itself blocks, and another hook's command still runs", async () => {
    const hook = hookOf({ at: 'PreToolUse', when: { fails: { command: 'true' } }, do: { deny: 'No.' } }, 'enforce');
    const under = async (running) => (await hook.fire('PreToolUse', bash('ls'), { HOOKWRIGHT_RUNNING: running })).code;
    expect([await under('<true>'), await under('<true again>')]).toEqual([2, 0]);
  });

  test('notify waits for an agent in the background', async () => {
    const hook = hookOf({ at: 'Stop', do: { notify: 'terminal' } }, 'track');
    const background_tasks = [{ id: 'a', type: 'subagent', status: 'running', description: 'Look' }];
    expect(await hook.fire('Stop', { background_tasks })).toMatchObject({ code: 0, stdout: '', stderr: '' });
    expect((await hook.fire('Stop')).stdout).toContain('Claude has finished.');
  });
});
