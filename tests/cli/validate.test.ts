import { spawnSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { SETTINGS_FILE, settingsWith } from '../../src/validate/examples.ts';
import { SHELL_FILE, shellGuard, shellScript, withCommand } from '../../src/validate/rules/script/support/examples.ts';
import { ROOT, sandbox } from '../support/sandbox.ts';

const EXITS_ONE = shellScript(['echo "Blocked: no deploys." >&2', 'exit 1']);
const DEAD = shellGuard(EXITS_ONE);
const RELATIVE = { ...shellGuard(), ...withCommand(SHELL_FILE) };

const validateIn = (box, ...args) => box.hookwright(['validate', '--no-host', ...args]);
const validate = (files, ...args) => validateIn(sandbox({ files }), ...args);
const rulesOf = (result) => result.json().findings.map(({ rule }) => rule);

describe('reports', () => {
  test('text says where, what Claude Code will do, and what to write', async () => {
    const { code, stdout } = await validate(DEAD);
    expect(code).toBe(1);
    expect(stdout).toBe(`error[exit-1-does-not-block] .claude/hooks/guard.sh:5:3
  Claude Code treats exit 1 as a broken hook: it goes on, and does not block.
  Use exit 2, with the reason on stderr.
  5 | exit 1
    | ^^^^^^

Checked 1 handler in 1 file: 1 error, 0 warnings, 0 hints.
--fix --unsafe can repair 1 finding, and asks first.
Not checked: what Claude Code's own validators say, because of --no-host.
`);
  });

  test('text puts errors first, folds repeats, and only counts hints', async () => {
    const unquoted = Array.from({ length: 40 }, (_, at) => ({
      type: 'command',
      command: `ls $CLAUDE_PROJECT_DIR/${at}`,
    }));
    const files = { ...DEAD, '.claude/settings.local.json': { hooks: { PreToolUse: [{ hooks: unquoted }] } } };
    const labels = (text) => text.match(/^\w+\[.*?\]/gm);
    const { stdout } = await validate(files);
    expect(labels(stdout)).toEqual(['error[exit-1-does-not-block]', 'warning[unquoted-placeholder]']);
    expect(stdout).toMatch(/The same in 39 more places.*\n( {4}\S+\n){5} {4}and 34 more/);
    expect(stdout).toMatch(/40 warnings, \d+ hints/);
    expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
    expect((await validate(files, '--hints')).stdout).toContain('hint[');
    expect(labels((await validate(files, '--all')).stdout).filter((label) => /^warn/.test(label))).toHaveLength(40);
  });

  test('the summary counts the handlers that were not read', async () => {
    const files = withCommand('& guard.ps1', { shell: 'powershell' });
    expect((await validate(files)).stdout).toContain('The scripts of 1 handler were not read');
    expect((await validate(files, '--json', '--ignore', 'script-not-read')).json().notRead).toBe(1);
  });

  test('a program that only this machine lacks is left to doctor', async () => {
    const { code, stdout } = await validate(withCommand('no-such-linter .'), '--strict');
    expect([code, stdout]).toEqual([0, expect.stringContaining('hookwright doctor')]);
  });

  test('sarif and annotations give paths from the top of the repository', async () => {
    const files = Object.fromEntries(Object.entries(DEAD).map(([name, text]) => [`app/${name}`, text]));
    const box = sandbox({ files, git: true });
    const report = (format) => box.hookwright(['validate', '--no-host', '--format', format], { cwd: 'app' });
    const [{ tool, results }] = (await report('sarif')).json().runs;
    expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe(`app/${SHELL_FILE}`);
    expect(tool.driver.rules[0].fullDescription.text).toContain('Only exit 2 blocks');
    expect((await report('github')).stdout).toContain(`file=app/${SHELL_FILE},`);
  });

  test('json', async () => {
    const result = await validate(DEAD, '--format', 'json');
    expect(result.code).toBe(1);
    expect(result.json()).toMatchObject({
      findings: [{ rule: 'exit-1-does-not-block', severity: 'error', file: SHELL_FILE, line: 5, column: 3 }],
      handlers: 1,
    });
  });

  test('sarif', async () => {
    const { version, runs } = (await validate(DEAD, '--format', 'sarif')).json();
    const physicalLocation = { artifactLocation: { uri: SHELL_FILE }, region: { startLine: 5, startColumn: 3 } };
    expect(version).toBe('2.1.0');
    expect(runs).toMatchObject([
      {
        tool: { driver: { name: 'Hookwright', rules: [{ id: 'exit-1-does-not-block' }] } },
        results: [{ ruleId: 'exit-1-does-not-block', ruleIndex: 0, level: 'error', locations: [{ physicalLocation }] }],
      },
    ]);
  });

  test('github, where a name cannot start a command of its own', async () => {
    const name = 'a,b\n::stop-commands::x.sh';
    const files = { ...withCommand('bash', { args: [`\${CLAUDE_PROJECT_DIR}/${name}`] }), [name]: EXITS_ONE };
    const { stdout } = await validate(files, '--format', 'github');
    expect(stdout.split('\n').filter((line) => line.startsWith('::'))).toEqual([
      expect.stringMatching(
        /^::error file=a%2Cb%0A%3A%3Astop-commands%3A%3Ax.sh,line=5,col=3,endColumn=9,title=exit-1-does-not-block::Claude/,
      ),
    ]);
  });

  test('a sound project passes, and an empty one says that nothing was checked', async () => {
    const { code, stdout } = await validate(shellGuard(), '--strict');
    expect([code, stdout]).toEqual([0, expect.stringContaining('no problems found')]);
    expect((await validate({})).stdout).toContain('nothing was checked');
  });
});

test('a warning fails only under --strict', async () => {
  expect((await validate(RELATIVE)).code).toBe(0);
  expect((await validate(RELATIVE, '--strict')).code).toBe(1);
});

test.each([
  ['its script is missing', {}, 'script-not-found'],
  ['its script does not parse', { 'guard.cjs': 'if (' }, 'syntax-error'],
])('a guard that fails closed is an error that blocks when %s', async (_, files, rule) => {
  const handler = { command: 'node', args: ['${CLAUDE_PROJECT_DIR}/guard.cjs'], onFailure: 'block' };
  const { code, stdout } = await validate({ ...settingsWith('PreToolUse', handler, 'Bash'), ...files }, '--json');
  expect(code).toBe(1);
  expect(JSON.parse(stdout).findings.filter(({ severity }) => severity !== 'info')).toMatchObject([
    { rule, severity: 'error', message: expect.stringMatching(/Claude Code (then )?blocks/) },
  ]);
});

test('--min-version flags what that host lacks', async () => {
  const files = settingsWith('PreToolUse', { onFailure: 'block' }, 'Bash');
  expect(rulesOf(await validate(files, '--json', '--min-version', '2.1.200'))).toEqual(['needs-newer-host']);
  expect(rulesOf(await validate(files, '--json', '--min-version', '2.1.295'))).toEqual([]);
});

test('from a subfolder of a plugin, its hooks are checked', async () => {
  const hooks = withCommand('"${CLAUDE_PLUGIN_ROOT}/gone.sh"')[SETTINGS_FILE];
  const box = sandbox({ files: { '.claude-plugin/plugin.json': { name: 'guards' }, 'hooks/hooks.json': hooks } });
  const result = await box.hookwright(['validate', '--no-host', '--json'], { cwd: 'hooks' });
  expect(rulesOf(result)).toEqual(['script-not-found']);
});

test.each([
  [['gone.json'], 'gone.json does not exist'],
  [['--min-version', 'latest'], 'such as 2.1.139'],
  [['--ignore', 'exit-1-does-not-blok'], 'Did you mean exit-1-does-not-block?'],
  [['--dry-run'], 'Give both'],
  [['--unsafe'], 'Give both'],
])('%j is wrong usage', async (args, words) => {
  const { code, stderr } = await validate(DEAD, ...args);
  expect([code, stderr]).toEqual([2, expect.stringContaining(words)]);
});

describe('silencing', () => {
  const RULE = 'exit-1-does-not-block';

  test.each([
    ['the command line', DEAD, ['--ignore', RULE]],
    ['the project', { ...DEAD, '.claude/hookwright-validate.json': { ignore: [RULE] } }, []],
    ['a handler', shellGuard(EXITS_ONE, { hookwrightIgnore: [RULE] }), []],
    ['a line', shellGuard(EXITS_ONE.replace('exit 1', `exit 1 # hookwright-ignore ${RULE}`)), []],
  ])('for %s', async (_, files, args) => {
    const result = await validate(files, '--json', '--strict', ...args);
    expect(result.code).toBe(0);
    expect(result.json()).toMatchObject({ findings: [], silenced: 1 });
  });

  test('for one handler leaves another that runs the same script', async () => {
    const [silent, other] = [
      shellGuard(EXITS_ONE, { hookwrightIgnore: [RULE] }),
      shellGuard(EXITS_ONE, {}, 'UserPromptSubmit'),
    ];
    const files = { ...silent, '.claude/settings.local.json': other[SETTINGS_FILE] };
    expect(rulesOf(await validate(files, '--json'))).toContain(RULE);
  });
});

describe('--fix', () => {
  test('fixes what it can in a file as Windows saves it, shows the diff, and leaves the rest', async () => {
    const saved = `\uFEFF${JSON.stringify(RELATIVE[SETTINGS_FILE], null, '\t').replaceAll('\n', '\r\n')}`;
    const box = sandbox({ files: { [SETTINGS_FILE]: saved } });
    box.write({ [SHELL_FILE]: '' });
    writeFileSync(box.path(SHELL_FILE), EXITS_ONE.replaceAll('\n', '\r\n'));

    const { code, stdout } = await validateIn(box, '--fix');

    expect(box.read(SETTINGS_FILE)).toBe(saved.replace(SHELL_FILE, `\\"\${CLAUDE_PROJECT_DIR}/${SHELL_FILE}\\"`));
    expect(box.read(SHELL_FILE)).toBe(EXITS_ONE);
    expect(statSync(box.path(SHELL_FILE)).mode & 0o100).toBe(0o100);
    expect(stdout).toMatch(/^\+\t+"command": "\\"\$\{CLAUDE_PROJECT_DIR\}/m);
    expect(stdout).toContain('Fixed 3 findings.');
    expect([code, stdout.match(/^error\[.*?\]/gm)]).toEqual([1, ['error[exit-1-does-not-block]']]);
  });

  test('with --dry-run writes nothing, and keeps stdout for the JSON', async () => {
    const box = sandbox({ files: RELATIVE });
    const before = box.read(SETTINGS_FILE);
    const result = await validateIn(box, '--fix', '--dry-run', '--json');
    expect(result.stderr).toContain('Would fix 1 finding');
    expect(result.json().findings).toMatchObject([{ fixable: true }]);
    expect(box.read(SETTINGS_FILE)).toBe(before);
  });

  test('--unsafe shows the diff, and writes only when confirmed', async () => {
    const box = sandbox({ files: DEAD });
    const unasked = await validateIn(box, '--fix', '--unsafe');
    expect(unasked).toMatchObject({ code: 2, stdout: expect.stringContaining('-  exit 1\n+  exit 2') });
    expect(unasked.stderr).toContain('Give --yes');
    expect(box.read(SHELL_FILE)).toBe(EXITS_ONE);
    expect((await validateIn(box, '--fix', '--unsafe', '--yes')).code).toBe(0);
    expect(box.read(SHELL_FILE)).toBe(shellScript());
  });

  test('with nothing to fix reports each finding once', async () => {
    const { stdout } = await validate(DEAD, '--fix', '--yes');
    expect(stdout.match(/error\[|Nothing was fixed/g)).toEqual(['Nothing was fixed', 'error[']);
  });

  test('changes no file outside the project that the settings name', async () => {
    const script = shellScript().replaceAll('\n', '\r\n');
    const box = sandbox({ files: withCommand('"$HOME/guard.sh"'), home: { 'guard.sh': script } });
    expect((await validateIn(box, '--fix')).stdout).toMatch(/lies\s+outside\s+the\s+project/);
    expect(readFileSync(`${box.homeDir}/guard.sh`, 'utf8')).toBe(script);
  });
});

test('a report longer than a pipe holds arrives whole, and a reader may leave early', () => {
  const hooks = Array.from({ length: 400 }, (_, at) => ({ type: 'command', command: `./missing-${at}.sh` }));
  const box = sandbox({ files: { '.claude/settings.json': { hooks: { PreToolUse: [{ hooks }] } } } });
  const piped = (reader) =>
    spawnSync(
      'sh',
      ['-c', `"$@" validate --no-host --json | ${reader}`, 'sh', process.execPath, `${ROOT}/dist/cli.js`],
      {
        cwd: box.projectDir,
        encoding: 'utf8',
      },
    );
  expect(JSON.parse(piped('{ sleep 1; cat; }').stdout).handlers).toBe(400);
  expect(piped('head -1')).toMatchObject({ stdout: '{\n', stderr: '' });
});
