import { chmodSync, rmSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { diagnose } from '../../src/inspect/doctor/diagnose.ts';
import { HOST, NO_HOST, sandbox } from '../support/sandbox.ts';

const SETTINGS = '.claude/settings.json';
const SCRIPT = ".claude/hooks/Jo's guard.sh";
const RUNS_SCRIPT = `"$CLAUDE_PROJECT_DIR/${SCRIPT}"`;
const BLOCKS = '#!/bin/sh\necho "Not here." >&2\nexit 2\n';

const running = (command, handler = {}, more = {}) => ({
  [SETTINGS]: { ...more, hooks: { PreToolUse: [{ hooks: [{ type: 'command', command, ...handler }] }] } },
});
const GUARD = { ...running(RUNS_SCRIPT), [SCRIPT]: BLOCKS };

/** The problems and warnings, apart from the absent host's. */
async function faults({ site }, more = {}, env = {}) {
  const checks = await diagnose({ ...site, ...more, env: { ...site.env, ...NO_HOST, ...env } });
  const found = checks.filter(({ check, status }) => check !== 'host' && /problem|warning/.test(status));
  return found.map(({ status, check, message, fix }) => `${status} ${check}: ${message} ${fix}`);
}

test('a sound project passes', async () => {
  const { code, json } = await sandbox({ files: GUARD, git: true }).hookwright(['doctor', '--json']);
  expect(code).toBe(0);
  expect(json()).toEqual({
    ok: true,
    checks: ['host', 'folder', 'files', 'policy', 'programs', 'scripts', 'git'].map((check) => ({
      check,
      status: 'ok',
      message: check === 'host' ? expect.stringMatching(/^Claude Code \d+\.\d+\.\d+ is at /) : expect.any(String),
    })),
  });
});

test('the commands that it prints fix the project', async () => {
  const box = sandbox({ files: { ...GUARD, '.gitignore': '*.json\n' } });
  chmodSync(box.path(SCRIPT), 0o644);
  for (const args of [['init'], ['add', '--all']]) box.git(...args);
  const { code, stdout } = await box.hookwright(['doctor'], { env: NO_HOST });
  expect(code).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "warning  Claude Code was not found outside this repository, so nothing was
             checked against its version.
             Fix: Install Claude Code, or set HOOKWRIGHT_CLAUDE to its path.
    ok       No project hooks are left behind in a folder above.
    ok       Every configuration file loads.
    ok       No setting or policy on this disk turns hooks off.
    ok       The hooks name no program from PATH.
    problem  .claude/settings.json:8: .claude/hooks/Jo's guard.sh has no executable
             bit, so it cannot start and Claude Code goes on without it.
             Fix: Run \`chmod +x '.claude/hooks/Jo'\\''s guard.sh'\`.
    problem  Teammates and worktrees do not get what .gitignore:1 (*.json) makes git
             ignore: .claude/settings.json.
             Fix: Narrow that rule, or run \`git add --force .claude/settings.json\`.
    problem  Git has no executable bit for what a fresh clone must start:
             .claude/hooks/Jo's guard.sh.
             Fix: Run
             \`git update-index --chmod=+x '.claude/hooks/Jo'\\''s guard.sh'\`, and
             commit.

    3 problems, 1 warning. No hook was run: \`hookwright try\` does that.
    "
  `);
  for (const [, command] of stdout.matchAll(/Fix: .*?`(.*?)`/gs)) await box.run('sh', ['-c', command]);
  expect(await faults(box)).toEqual([]);
});

test.each([
  ['a missing interpreter', running('python2.1 -c pass'), /^problem programs: python2.1 .*settings.json:\d+.*Install/],
  ['a program in a script', { ...GUARD, [SCRIPT]: '#!/bin/sh\nno-such-lint .\n' }, /^problem programs: no-such-lint/],
  ['a PATH in the settings', running('node -v', {}, { env: { PATH: '/absent' } }), /^problem programs: node.*"env"/],
  ['a missing script', running(RUNS_SCRIPT), /^problem scripts: .*guard.sh does not exist/],
  ['CRLF', { ...GUARD, [SCRIPT]: BLOCKS.replaceAll('\n', '\r\n') }, /^problem scripts: .*CRLF.* Save it with LF/],
  ['a dead #! line', { ...GUARD, [SCRIPT]: BLOCKS.replace('/bin', '/absent') }, /^problem scripts: .*\/absent\/sh/],
  ['a missing package', running('node -e "require(\'no-such\')"'), /^problem scripts: .*no-such is not installed/],
  ['a voided file', running('true', {}, { model: 5 }), /^problem files: .claude\/settings.json:2 is not loaded/],
  ['a switch', running('true', {}, { disableAllHooks: true }), /^problem policy: disableAllHooks.*Remove it/],
  ['a fault in the hook itself', running('true', { if: 'bash(ls)' }), /^problem hooks: .*invalid-if.*validate/],
])('%s is one problem, with its fix', async (_name, files, expected) => {
  expect(await faults(sandbox({ files }))).toEqual([expect.stringMatching(expected)]);
});

test.each([
  ['a program that the hook looks for first', running('command -v no-such-lint >/dev/null && no-such-lint .; true')],
  ['a script without an executable bit, given to its shell', { ...running(`sh ${RUNS_SCRIPT}`), [SCRIPT]: 'true\n' }],
  ['ignored local settings', { '.claude/settings.local.json': running('true')[SETTINGS], '.gitignore': '.claude\n' }],
])('%s is none', async (_name, files) => {
  expect(await faults(sandbox({ files, git: true }))).toEqual([]);
});

test('files that are not in git yet draw one warning', async () => {
  const box = sandbox({ git: true });
  box.write(GUARD);
  expect(await faults(box)).toEqual([
    expect.stringMatching(/^warning git: .*settings.json, .*guard.sh\. Run `git add/),
  ]);
});

test("every file that Hookwright's runtime loads must be there", async () => {
  const box = sandbox();
  await box.hookwright(['add', 'protect-files', '--yes', '--no-host']);
  rmSync(box.path('.claude/hooks/hookwright/secrets.cjs'));
  expect((await faults(box)).join('\n')).toMatch(/scripts: .*secrets\.cjs does not exist/);
});

test.each(['node', 'python', 'bash'])(
  'git must have all of the %s runtime, whose folder is named once',
  async (lang) => {
    const box = sandbox({ git: true });
    await box.hookwright(['add', 'session-context', '--lang', lang, '--yes', '--no-host']);
    const [advice] = await faults(box);
    const [, command] = advice.match(/`(git add .*?)`/);
    const runtime = Object.keys(box.readJson('.claude/hooks/hookwright.json').runtime).map(
      (path) => `.claude/hooks/${path}`,
    );
    expect(command.split(' ').filter((word) => runtime.some((file) => file.startsWith(word)))).toHaveLength(1);
    await box.run('sh', ['-c', command]);
    expect(await faults(box)).toEqual([]);
    expect(box.git('ls-files').split('\n')).toEqual(expect.arrayContaining(runtime));
    box.git('rm', '--cached', runtime.at(-1));
    expect(await faults(box)).toEqual([expect.stringContaining(`git add ${runtime.at(-1)}\``)]);
  },
);

test('a start in a subfolder, and a managed policy', async () => {
  const box = sandbox({
    files: { ...GUARD, 'app/a': '', 'it/managed-settings.json': { allowManagedHooksOnly: true } },
  });
  expect(await faults(box, { projectDir: box.path('app') })).toEqual([
    expect.stringMatching(/^problem folder: .* Start Claude Code in .*my project\.$/),
  ]);
  expect(await faults(box, { managedDir: box.path('it') })).toEqual([
    expect.stringMatching(/^problem policy: allowManagedHooksOnly .*administrator/),
  ]);
});

test('a program that only npx puts on PATH is missing for Claude Code', async () => {
  const box = sandbox({ files: { ...running('own-lint .'), 'node_modules/.bin/own-lint': '#!/bin/sh\n' } });
  const PATH = box.path('node_modules/.bin') + delimiter + box.env.PATH;
  expect(await faults(box, {}, { PATH })).toEqual([]);
  expect(await faults(box, {}, { PATH, npm_execpath: 'npm-cli.js' })).toEqual([
    expect.stringMatching(/Only npm finds/),
  ]);
});

test('a host that is older than a feature in use', async () => {
  const box = sandbox({ files: running('true', { onFailure: 'block' }), home: { old: '#!/bin/sh\necho 2.1.99\n' } });
  const [first] = await diagnose({ ...box.site, env: { ...box.env, HOOKWRIGHT_CLAUDE: `${box.homeDir}/old` } });
  expect(first).toMatchObject({ status: 'problem', message: expect.stringContaining('2.1.99 lacks "onFailure"') });
});

test.each(['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'])(
  '%s is a problem, as Claude Code skips hooks',
  async (name) => {
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'touch ran' }] }] };
    const box = sandbox({ files: { [SETTINGS]: { hooks } } });
    expect(await faults(box, {}, { [name]: '1' })).toEqual([expect.stringContaining(`unset ${name}`)]);
    const { code } = await box.run(HOST, ['--init-only'], {
      env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', [name]: '1' },
    });
    expect([code, box.exists('ran')]).toEqual([0, false]);
    await box.run(HOST, ['--init-only'], { env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' } });
    expect(box.exists('ran')).toBe(true);
  },
);
