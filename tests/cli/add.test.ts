import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runSession } from '../../src/engines/real/session.ts';
import { edit, guard, installer, RECORDS, SETTINGS, snapshot, theirs } from '../install/support.ts';
import { CLI, HOST, NO_HOST, ROOT, sandbox } from '../support/sandbox.ts';

const QUICK = ['--yes', '--no-host'];

/** A hook without a script, whose check starts no process. */
const post = (name) =>
  JSON.stringify({
    name,
    purpose: 'track',
    rules: [{ at: 'Stop', do: { http: { url: `http://127.0.0.1:9/${name}` } } }],
    cases: [{ name: 'posts', event: 'Stop', expect: { received: 'Stop' } }],
  });

test('add writes a guard, proves it in the real Claude Code, and hands off; the guard then stops a real call', async () => {
  const box = sandbox({ git: true, files: { 'sub/file': '' } });
  const input = JSON.stringify(guard('guard', 'touch'));
  const { code, stdout, stderr } = await box.hookwright(['add', '--spec', '-', '--yes', '--verbose'], { input });
  const flowing = stdout.replace(/\s+/g, ' ');
  const expected = [
    'Claude reads "Not from here."',
    'Fails closed',
    'a teammate who lacks it is locked out',
    'Fires before a tool call (Bash)',
    'Cost per fire one Node process',
    '+ "onFailure": "block"',
    'runHook({',
    'cases in Claude Code',
    'Installed. Written',
    'Teammates need node, and no Hookwright',
    'Reload Not needed',
    '/hooks',
    '--debug-file',
    'hookwright try --event PreToolUse --bash touch',
    'trust the workspace',
    'hookwright disable guard',
    '--safe-mode',
    'disableAllHooks',
    'Cloud sessions skip personal hooks',
    'hookwright log',
    'Not verified 1 of the 3 cases',
  ];
  expect(expected.filter((text) => !flowing.includes(text))).toEqual([]);
  expect(code).toBe(0);
  expect(stderr).toBe('Testing on the simulator, then in the real Claude Code…\n');
  expect(stdout.slice(stdout.indexOf('cases in Claude Code')).match(/^.{81,}/gm)).toBeNull();

  const steps = ['cd sub', 'touch marker', 'mkdir allowed'].map((command) => ({ tool: 'Bash', input: { command } }));
  const session = await runSession({ path: HOST }, { ...box, env: {}, steps, args: ['--allowedTools', 'Bash'] });
  expect([box.exists('sub/marker'), box.exists('sub/allowed'), session.modelSaw('Not from here.')]).toEqual([
    false,
    true,
    true,
  ]);
});

test('the commands of the workflow in docs/team.md pass, and write JUnit', async () => {
  const box = sandbox();
  installer(box).add({ spec: JSON.parse(post('post')) });
  const lines = readFileSync(join(ROOT, 'docs/team.md'), 'utf8').match(/(?<=run: hookwright ).*/g);
  expect(lines).toHaveLength(2);
  for (const line of lines) expect(await box.hookwright(line.split(' '))).toMatchObject({ code: 0 });
  expect(box.read('hook-results.xml')).toContain('<testcase');
});

describe('the plan', () => {
  test('fits 80 columns, names the runtime, hides keys, and without --yes writes nothing', async () => {
    const key = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
    const box = sandbox({ files: { [SETTINGS]: { env: { TOKEN: key } } } });
    const before = snapshot(box);
    const { code, stdout, stderr } = await box.hookwright(['add', 'dangerous-commands', 'git-safety']);
    const [prose] = stdout.split('change .claude/settings.json');
    expect(prose.split('\n').filter((line) => line.length > 80)).toEqual([]);
    expect(stdout).toMatch(/hookwright\/ \(the runtime\)\n(.+\n)*.*shell\.cjs/);
    expect(stdout).toContain('git-safety overlaps with dangerous-commands');
    expect([stdout.includes('"TOKEN"'), stdout.includes(key)]).toEqual([true, false]);
    expect(stdout.split('\n').length).toBeLessThan(200);
    expect([code, stderr]).toEqual([2, expect.stringContaining('--yes')]);
    expect(snapshot(box)).toEqual(before);
  });

  test('as JSON, with each --set going to its recipe', async () => {
    const box = sandbox();
    const sets = ['commands=nc', 'commands=terraform apply', 'git-safety.allow=git push a=b'].flatMap((set) => [
      '--set',
      set,
    ]);
    const result = await box.hookwright([
      'add',
      'block-commands',
      'git-safety',
      ...sets,
      '--dry-run',
      '--yes',
      '--json',
    ]);
    expect(result.json()).toMatchObject({
      written: false,
      hooks: [{ options: { commands: ['nc', 'terraform apply'] } }, { options: { allow: ['git push a=b'] } }],
    });
    expect([result.code, snapshot(box)]).toEqual([0, {}]);
  });

  test('takes what suggest gives', async () => {
    const scripts = { test: 'vitest run', lint: 'eslint .' };
    const box = sandbox({ files: { 'package.json': { scripts }, 'package-lock.json': '{}', '.prettierrc': '{}' } });
    const { suggestions } = (await box.hookwright(['suggest', '--json'])).json();
    const sets = suggestions.flatMap(({ recipe, options }) =>
      Object.entries(options).flatMap(([key, values]) =>
        [values].flat().map((value) => `--set=${recipe}.${key}=${value}`),
      ),
    );
    const recipes = suggestions.map(({ recipe }) => recipe);
    const { hooks } = (await box.hookwright(['add', ...recipes, ...sets, '--dry-run', '--json'])).json();
    expect(hooks.map(({ recipe }) => recipe)).toEqual(recipes);
    expect(recipes).toContain('test-gate');
  });

  test.each([
    ['y', true],
    ['\x03', false],
  ])('in a terminal it asks once, and the answer %j decides', async (answer, isWritten) => {
    const box = sandbox({ files: { 'spec.json': post('post') } });
    const inTerminal = [
      'import os, pty, sys',
      'def read(fd):',
      '    text = os.read(fd, 4096)',
      '    if b"Yes" in text and not sent: sent.append(os.write(fd, sys.argv[1].encode()))',
      '    return text',
      'sent = []',
      'pty.spawn(["sh", "-c", \'stty cols 80 rows 24; exec "$@"\', "sh", *sys.argv[2:]], read)',
    ].join('\n');
    const command = [process.execPath, CLI, 'add', '--spec', 'spec.json', '--no-host'];
    const { stdout } = await box.run('python3', ['-c', inTerminal, answer, ...command]);
    expect(stdout).toContain(isWritten ? 'Installed.' : 'Nothing was written.');
    expect(stdout.split('Go ahead?')[0]).toContain('"type": "http"');
    expect(stdout.includes('Testing post on the simulator (')).toBe(isWritten);
    expect(box.exists(SETTINGS)).toBe(isWritten);
  });
});

describe('it does not claim more than it checked', () => {
  test('a settings file that Claude Code skips fails the add', async () => {
    const box = sandbox({ files: { [SETTINGS]: { model: 5 } } });
    const result = await box.hookwright(['add', 'git-safety', ...QUICK, '--json']);
    expect(result.json()).toMatchObject({ status: 'failed', notes: [expect.stringMatching(/skips all of.*line 2/)] });
    expect(result.code).toBe(1);
  });

  test('a scaffold is unfinished, and a missing host is named', async () => {
    const rules = [{ at: 'SessionStart', do: { scaffold: 'Greet' } }];
    const input = JSON.stringify({ name: 'greet', purpose: 'context', rules });
    const result = await sandbox().hookwright(['add', '--spec', '-', '--yes', '--json'], { input, env: NO_HOST });
    expect(result.json()).toMatchObject({ status: 'unfinished', tests: [{ status: 'failed' }] });
    expect(result.json().notVerified.join('\n')).toMatch(/was not found.*until you write its body/s);
  });
});

test.each([
  [['add', 'git-safety', 'protect-files', '--set', 'allow=x'], /Say which: --set git-safety\.allow=/],
  [['add', 'git-safety'], /settings\.json:2: .*comma/],
  [['remove', 'nothing'], /no hook named nothing/],
])('%j is refused, and nothing changes', async (args, message) => {
  const box = sandbox({ files: { [SETTINGS]: '{\n"model": "opus",\n}' } });
  const before = snapshot(box);
  const { code, stderr } = await box.hookwright([...args, '--yes']);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(snapshot(box)).toEqual(before);
});

test('adds at the same time lose nothing', async () => {
  const box = sandbox({ files: { [SETTINGS]: { hooks: { Stop: [theirs()] } } } });
  const names = ['a', 'b', 'c', 'a'];
  const runs = names.map((name) => box.hookwright(['add', '--spec', '-', ...QUICK], { input: post(name) }));
  expect((await Promise.all(runs)).map(({ code, stderr }) => stderr || code)).toEqual([0, 0, 0, 0]);
  const labels = box.readJson(SETTINGS).hooks.Stop.map(({ hooks: [handler] }) => handler.statusMessage ?? 'theirs');
  expect(labels.sort()).toEqual(['a', 'b', 'c', 'theirs']);
  expect(box.readJson(RECORDS).hooks.map(({ name }) => name)).toEqual(['a', 'b', 'c']);
});

test('Ctrl-C in the middle of writing leaves a whole installation, and no lock', async () => {
  // The signal comes right after the first file has taken its place.
  const interrupt = `const fs = require('node:fs');
    const rename = fs.renameSync;
    fs.renameSync = (...paths) => { rename(...paths); process.kill(process.pid, 'SIGINT'); };
    require('node:module').syncBuiltinESMExports();`;
  const box = sandbox({ files: { 'interrupt.cjs': interrupt } });
  const { code } = await box.run(process.execPath, ['-r', './interrupt.cjs', CLI, 'add', 'git-safety', ...QUICK]);
  expect(code).toBe(130);
  expect(Object.keys(snapshot(box)).filter((path) => /\.(lock|tmp)$/.test(path))).toEqual([]);
  expect((await box.hookwright(['add', 'git-safety', '--dry-run', '--json'])).json().changes).toEqual([]);
});

test('disable, enable, update and remove look after a hook', async () => {
  const original = '{\r\n\t"model": "opus"\r\n}';
  const box = sandbox({ files: { [SETTINGS]: original } });
  const say = async (...args) => {
    const { code, stdout, stderr } = await box.hookwright([...args, '--yes']);
    return `${stdout}${stderr}exit ${code}`;
  };
  expect(await say('add', 'block-commands', '--set', 'commands=nc', '--name', 'g', '--observe', '--no-host')).toMatch(
    /only observes.*exit 0/s,
  );
  expect(await say('enable', 'g')).toMatch(/g is now in force.*exit 0/s);
  expect(await say('update', 'g', '--set', 'commands=ssh', '--no-host', '--verbose')).toMatch(
    /\n {2}\+.*ssh.*Updated: g.*exit 0/s,
  );
  edit(box, '.claude/hooks/g.cjs', (text) => `${text}// mine\n`);
  expect(await say('update', 'g', '--set', 'commands=nc')).toMatch(/keep .*g\.cjs \(edited\).*not done.*exit 1/s);
  expect(await say('update', 'g', '--set', 'commands=nc', '--dry-run')).toMatch(/\n {2}-\/\/ mine\n/);
  expect(await say('disable', 'g')).toMatch(/g is now disabled.*exit 0/s);
  expect(await say('remove', 'g')).toMatch(/keep .*g\.cjs \(edited\).*g was removed.*exit 0/s);
  expect(box.read(SETTINGS)).toBe(original);
});
