import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLI, NO_HOST, sandbox } from '../support/sandbox.ts';

const ADD = ['add', 'no-pipe-to-shell', '--yes', '--no-host'];
const SETTINGS = '.claude/settings.json';
const drafts = (box) => readdirSync(box.projectDir, { recursive: true }).filter((name) => name.endsWith('tmp'));

/** Runs the CLI with `code` loaded first. */
function withPreload(box, code, args) {
  box.write({ '../preload.cjs': `const fs = require('fs');\n${code}\nrequire('module').syncBuiltinESMExports();` });
  return box.run(process.execPath, ['--require', box.path('../preload.cjs'), CLI, ...args]);
}

test('a read-only settings file stays as it is', async () => {
  const box = sandbox({ files: { [SETTINGS]: '{}' } });
  chmodSync(box.path(SETTINGS), 0o444);
  const { code, stderr } = await box.hookwright(ADD);
  expect([code, box.read(SETTINGS), box.exists('.claude/hooks')]).toEqual([2, '{}', false]);
  expect(stderr).toMatch(/settings.json is read-only. Nothing was changed.\n.*chmod/);
});

test('a file named hooks hides nothing from list, and one in the way of add is named', async () => {
  const box = sandbox({ files: { hooks: 'a script', '.claude/hooks': 'a note' } });
  expect((await box.hookwright(['list'])).code).toBe(0);
  expect((await box.hookwright(ADD)).stderr).toMatch(/\.claude\/hooks is not a folder. Nothing was changed/);
});

test('what a kill leaves half written goes with the next change', async () => {
  const box = sandbox();
  await withPreload(box, "fs.renameSync = () => process.kill(process.pid, 'SIGKILL');", ADD);
  expect(drafts(box)).toHaveLength(1);
  rmSync(box.path('.hookwright.lock'), { recursive: true });
  box.write({ '.claude/mine.1.tmp': '' });
  expect((await box.hookwright(['add', 'llm-review', '--yes', '--no-host'])).code).toBe(0);
  expect(drafts(box)).toEqual(['.claude/mine.1.tmp']);
});

test('a pipe or a device in place of a file is refused, and a pipe from the shell is read', async () => {
  const box = sandbox();
  execFileSync('mkfifo', [box.path('pipe.cases.yaml')]);
  symlinkSync('/dev/zero', box.path('zero.cases.yaml'));
  for (const file of ['pipe.cases.yaml', 'zero.cases.yaml']) {
    for (const args of [
      ['test', file],
      ['add', '--dry-run', '--spec', file],
    ]) {
      const { code, stdout, stderr } = await box.hookwright(args, { env: NO_HOST });
      expect([code, (stdout + stderr).replace(/\s+/g, ' ')]).toEqual([
        2,
        expect.stringContaining(`${file} is a pipe or a device`),
      ]);
    }
  }
  const { stderr } = await box.run('bash', ['-c', `node "${CLI}" add --dry-run --spec <(echo 'name: x')`]);
  expect(stderr).toContain('is missing');
});

test('control characters from a repository are shown, in every format, and JSON keeps them', async () => {
  const text = 'a\u001B]0;title\u0007\u001B[8m\u009B2J\u007F\u202Eb';
  const box = sandbox({
    files: {
      [SETTINGS]: { hooks: { [text]: [], Stop: [{ hooks: [{ type: 'command', command: `./${text}` }] }] } },
      'spec.json': { [text]: 1 },
    },
  });
  const commands = ['list', 'list --json', 'validate', 'validate --format github', 'add --dry-run --spec spec.json'];
  for (const command of commands) {
    const env = { ...NO_HOST, NO_COLOR: '', FORCE_COLOR: '1' };
    const { stdout, stderr } = await box.hookwright(command.split(' '), { env });
    const shown = (stdout + stderr).replace(/\p{Cc}\[(1|2|22|3\d)m/gu, '');
    expect(shown, command).toContain('title');
    expect(shown, command).not.toMatch(/(?!\n)[\p{Cc}\u202E]/u);
    if (command === 'validate') expect(shown).not.toBe(stdout + stderr);
    if (command === 'list --json')
      expect(JSON.stringify(JSON.parse(stdout))).toContain(JSON.stringify(text).slice(1, -1));
  }
});

function monorepo(packages) {
  const scripts = { build: 'tsc', test: 'npm run build && vitest run', lint: 'eslint .' };
  const members = Array.from({ length: packages }, (_, at) => [`packages/p${at}/package.json`, { scripts }]);
  const root = { workspaces: ['packages/*'], scripts: { test: 'turbo run test' } };
  return sandbox({ files: { 'package.json': root, '.prettierrc': '{}', ...Object.fromEntries(members) } });
}

test("a recipe that takes nothing from the repository reads no manifest of a workspace's packages", async () => {
  const watch = `for (const name of ['openSync', 'readFileSync', 'statSync']) {
    const real = fs[name];
    fs[name] = (path, ...rest) => (/my project.packages.*json/.test(path) && console.error(path), real(path, ...rest));
  }`;
  const { code, stdout, stderr } = await withPreload(monorepo(3), watch, ADD);
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toContain('Keep prettier off the hooks');
});

test.each([['suggest'], ['add test-gate --dry-run']])('Ctrl-C ends %s in the middle of its survey', async (command) => {
  const interrupt = `const real = fs.openSync;
    fs.openSync = (path, ...rest) => {
      if (/packages.p0/.test(path)) process.kill(process.pid, 'SIGINT');
      if (/packages.p1/.test(path)) fs.writeSync(2, 'went on');
      return real(path, ...rest);
    };`;
  const running = withPreload(monorepo(3), interrupt, command.split(' '));
  expect([(await running).stderr, running.child.signalCode]).toEqual(['', 'SIGINT']);
});

test('the work of a survey grows in step with the number of packages', async () => {
  // V8 counts how often each function and branch runs.
  const stepsFor = async (packages) => {
    const box = monorepo(packages);
    await box.hookwright(['suggest'], { env: { NODE_V8_COVERAGE: box.path('../counts') } });
    const { result } = box.readJson(`../counts/${readdirSync(box.path('../counts'))[0]}`);
    const ranges = result.flatMap(({ functions }) => functions.flatMap((each) => each.ranges));
    return ranges.reduce((sum, { count }) => sum + count, 0);
  };
  const [none, some, double] = [await stepsFor(3), await stepsFor(153), await stepsFor(303)];
  expect((double - some) / (some - none)).toBeLessThan(1.1);
}, 60_000);

test("an add is not upset by another add's file, which vanishes while the cases run", async () => {
  const box = sandbox({ files: { [`.claude/hooks/other.cjs.${process.pid}.hookwright-tmp`]: '' } });
  // The other one finishes just after this one has looked at the file.
  const vanish = `const real = fs.statSync;
    fs.statSync = (path, ...rest) => {
      const stats = real(path, ...rest);
      if (/other.cjs/.test(path) && !fs.existsSync('.hookwright.lock') && fs.existsSync('${SETTINGS}')) fs.rmSync(path, { force: true });
      return stats;
    };`;
  expect(await withPreload(box, vanish, ADD)).toMatchObject({ code: 0, stderr: '' });
});

test('a pipe as .gitignore, on which git waits for good, is an error', async () => {
  const box = sandbox({ git: true });
  execFileSync('mkfifo', [box.path('.gitignore')]);
  expect(await box.hookwright(ADD)).toMatchObject({ code: 2, stderr: expect.stringContaining('.gitignore is a pipe') });
}, 30_000);

test.each(['prints: ! grep -q TODO notes', 'path: [src/**, !src/generated/**]'])(
  'a spec with `%s` is refused, since YAML would drop the negation',
  async (condition) => {
    const spec = `name: x\npurpose: enforce\nrules:\n  - at: PreToolUse\n    when:\n      ${condition}\n    do: {deny: Stop.}\n`;
    const { stderr } = await sandbox().hookwright(['add', '--dry-run', '--spec', '-'], { input: spec });
    expect(stderr).toMatch(/:6: YAML takes !.* Put text that starts with ! in quotes/);
  },
);
