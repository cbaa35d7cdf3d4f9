import { rmSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { sandbox } from '../support/sandbox.ts';

vi.setConfig({ testTimeout: 180_000 });
const FILE = '.codex/hooks.json';
const BOTH = ['--agent', 'claude,codex'];
const MINE = '{\r\n\t"hooks": {"PreToolUse": [\r\n\t\t{"hooks": [{"type": "command", "command": "true"}]}\r\n\t]}\r\n}';
const when = { matches: { field: 'tool_input.command', pattern: 'deploy' } };
const GUARD = {
  name: 'guard',
  purpose: 'enforce',
  timeout: 60,
  rules: [{ at: 'PreToolUse', matcher: 'Bash', when, do: { ask: 'Sure?' } }],
};

function project(files = {}) {
  const box = sandbox({ git: true, files: { ...files, '../spec.json': GUARD } });
  const run = async (...args) => {
    const ran = await box.hookwright([...args, '--yes', ...(/add|update/.test(args[0]) ? ['--no-host'] : [])]);
    expect(ran, ran.stdout + ran.stderr).toMatchObject({ code: 0 });
    return ran.stdout;
  };
  return { box, run, add: (...flags) => run('add', '--spec', '../spec.json', ...flags) };
}

test("each command looks after Codex's file, and the user's bytes and edits stay", async () => {
  const { box, run, add } = project({ [FILE]: MINE });
  const handlers = () => box.readJson(FILE).hooks.PreToolUse.flatMap(({ hooks }) => hooks);
  const state = async () => (await box.hookwright(['list', '--json'])).json().hooks[0].codex;
  expect(await add('--observe')).toContain('--agent claude,codex');
  expect(box.read(FILE)).toBe(MINE);
  expect(await add(...BOTH)).toContain('/hooks in Codex');
  expect([handlers()[1].command, await state()]).toEqual([expect.stringContaining('--observe'), 'registered']);
  await run('enable', 'guard');
  expect(handlers()[1]).toMatchObject({ command: expect.not.stringContaining('--observe'), onFailure: 'block' });
  expect(box.read(FILE)).not.toContain(box.root);

  const edited = box.read(FILE).replace('"timeout": 60', '"timeout": 77');
  box.write({ [FILE]: edited });
  await run('disable', 'guard');
  expect([box.read(FILE), await state()]).toEqual([MINE, 'disabled']);
  await run('enable', 'guard');
  expect(box.read(FILE)).toBe(edited);
  await run('update', 'guard', '--lang', 'python');
  expect(handlers().slice(1)).toMatchObject([{ command: expect.stringContaining('guard.py'), timeout: 77 }]);
  await run('remove', 'guard');
  expect([box.read(FILE), box.git('status', '--porcelain')]).toEqual([MINE, '']);
});

test('a lost entry is reported and restored, and a file that was made goes again', async () => {
  const { box, run, add } = project();
  await add(...BOTH);
  const written = box.read(FILE);
  rmSync(box.path(FILE));
  expect((await box.hookwright(['doctor', '--json'])).stdout).toContain(`its entry is missing from ${FILE}`);
  await run('enable', 'guard');
  await add('--force');
  expect(box.read(FILE)).toBe(written);
  await add('--agent', 'claude');
  expect([box.exists('.codex'), box.exists('.claude/hooks/guard.cjs')]).toEqual([false, true]);
});

test.each([
  [['use-runner', '--set', 'runner=uv run', '--set', 'programs=pytest', ...BOTH], 'only beside an approval'],
  [['auto-approve', ...BOTH], 'PermissionRequest is not one of'],
  [['git-safety', 'llm-review', ...BOTH], 'llm-review cannot hold in Codex'],
  [['git-safety', '--scope', 'user', ...BOTH], 'project scope'],
  [['git-safety', '--agent', 'codex'], 'claude,codex'],
])('add %j is refused with the reason', async (args, reason) => {
  const { box } = project();
  const { code, stderr } = await box.hookwright(['add', ...args, '--yes', '--no-host']);
  expect([code, stderr.replace(/\s+/g, ' '), box.git('status', '--porcelain')]).toEqual([
    2,
    expect.stringContaining(reason),
    '',
  ]);
});

test("test fails a hand-written guard that Codex's patches get past", async () => {
  const command = 'sh "$CLAUDE_PROJECT_DIR/.claude/hooks/mine.sh"';
  const hooks = { hooks: { PreToolUse: [{ matcher: 'Write', hooks: [{ type: 'command', command }] }] } };
  const { box } = project({
    '.claude/settings.json': hooks,
    '.claude/hooks/mine.sh': 'if jq -r .tool_input.file_path | grep -q locked; then echo No. >&2; exit 2; fi\n',
    '.claude/hooks/mine.cases.yaml': { cases: [{ name: 'stop', write: 'locked', expect: { verdict: 'block' } }] },
  });
  expect(await box.hookwright(['test'])).toMatchObject({ code: 0 });
  box.write({ [FILE]: hooks, '.github/copilot-instructions.md': '' });
  const [result] = (await box.hookwright(['test', '--json'])).json().hooks;
  expect(result).toMatchObject({
    status: 'failed',
    failures: [`Case "stop": with Codex CLI's payload, it is let through.`],
  });
  expect(result.warnings).toContain(`Case "stop": with Copilot CLI's payload, it is let through.`);
});
