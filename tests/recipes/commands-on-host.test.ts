import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { EXAMPLE_SPECS } from '../../scripts/docs/skill/spec.ts';
import { runSession } from '../../src/engines/real/session.ts';
import { installer } from '../install/support.ts';
import { LANGUAGES } from '../support/hooks.ts';
import { HOST, sandbox } from '../support/sandbox.ts';
import { installed } from './support.ts';

const shell = (command, more = {}) => ({ tool: 'Bash', input: { command, ...more } });
const session = (box, steps, ...args) =>
  runSession(
    { path: HOST },
    { ...box, env: { HOOKWRIGHT_CLAUDE: HOST }, steps, args: ['--allowedTools', 'Write,Bash', ...args] },
  );

test.each(['node', 'python'])('test-gate in %s reports a missing runner once, after a change', async (language) => {
  const { box } = installed({ recipe: 'test-gate', language, options: { command: ['no-such-runner'] } }, { a: '1' });
  box.write({ a: '2' });
  expect((await session(box, [shell('cat a')])).hooks).toMatchObject([{ stdout: '', stderr: '' }]);
  const edited = await session(box, [shell('printf 3 > a')]);
  expect(edited.modelSaw('It could not run')).toBe(true);
  expect(edited.hooks.map(({ stdout }) => stdout.includes('"block"'))).toEqual([true, false]);
  box.write({ a: '4' });
  expect((await session(box, [shell('cat a')], '--continue')).hooks).toMatchObject([{ stdout: '', stderr: '' }]);
  expect((await session(box, [shell('rm a')], '--continue')).hooks).toHaveLength(2);
});

describe.each(LANGUAGES)('in %s', (language) => {
  test('run-command does not start itself through `claude -p`', async () => {
    // The count ends the chain if the hook does not.
    const command = 'printf . >> runs; [ "$(cat runs)" = .. ] || "$HOOKWRIGHT_CLAUDE" -p hello </dev/null > inner';
    const options = { event: ['Stop'], command: [command], timeout: ['100'] };
    const { box } = installed({ recipe: 'run-command', language, options });
    await session(box, []);
    expect([box.read('runs'), box.read('inner').trim()]).toEqual(['.', 'done']);
  });

  test('a missing formatter is shown once, and notify tells of a task that still runs', async () => {
    const box = sandbox();
    installer(box).add([
      { recipe: 'format-on-edit', language, options: { command: ['no-such-formatter {file}'] } },
      { recipe: 'notify', language, options: { method: ['terminal'], when: ['done'] } },
    ]);
    const writes = ['a', 'b'].map((name) => ({ tool: 'Write', input: { file_path: box.path(name), content: '' } }));
    const waits = 'sleep 6';
    const { hooks, stream, modelSaw } = await session(box, [...writes, shell(waits, { run_in_background: true })]);
    const shown = stream.filter((each) => !each.subtype?.startsWith('hook_') && /no-such-f/.test(JSON.stringify(each)));
    expect(shown).toHaveLength(1);
    expect(modelSaw('no-such-formatter')).toBe(false);
    expect(hooks.find(({ hook_event }) => hook_event === 'Stop').stdout).toContain('still running: 1');
  });
});

test("the manual's specs work in a session, with no stubs", async () => {
  const box = sandbox({ git: true });
  for (const spec of EXAMPLE_SPECS) {
    expect(JSON.stringify(spec)).not.toContain('stubs');
    await box.hookwright(['add', '--spec', '-', '--yes', '--no-host'], { input: stringify(spec) });
  }
  const commit = (name) => shell(`git -c user.name=T -c user.email=t@example.com commit --allow-empty -m ${name}`);
  const schema = { tool: 'Write', input: { file_path: box.path('a.prisma'), content: '' } };
  const { modelSaw } = await session(box, [commit('OnMain'), shell('git switch -c topic'), commit('OnTopic'), schema]);
  expect(box.git('log', '--format=%s')).toBe('OnTopic\nStart\n');
  expect([modelSaw('Make a branch first'), modelSaw('The client is stale')]).toEqual([true, true]);
});
