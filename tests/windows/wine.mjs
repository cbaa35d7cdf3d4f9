// Runs in Node for Windows, started by `npm run test:windows`. There is no sh, git or Claude Code here.
// The commands in payloads are data for a guard, and never run.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { describe, test } from 'node:test';

const CLI = join(import.meta.dirname, '../../dist/cli.js');
const { WINDOWS_PYTHON: PYTHON, COMMITTED_HOOKS, PATH, ...inherited } = process.env;
const RECORDER = `require('fs').appendFileSync(__dirname + '/runs', JSON.stringify(process.argv.slice(2)) + '\\n');`;

/** A project and a home with spaces in their paths, and PATH spelt as cmd and PowerShell spell it. */
function sandbox(files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'my work '));
  const [project, home, bin] = ['project', 'home', 'bin'].map((name) => join(root, name));
  for (const [name, text] of Object.entries({ '../home/.keep': '', 'README.md': '', ...files })) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), text);
  }
  const Path = [bin, dirname(process.execPath), PYTHON && dirname(PYTHON), PATH].filter(Boolean).join(';');
  const env = { ...inherited, Path, USERPROFILE: home, HOOKWRIGHT_CLAUDE: join(root, 'no-claude'), NO_COLOR: '1' };
  const run = (program, args, more, input = '') =>
    spawnSync(program, args, { cwd: project, env: { ...env, ...more }, input, encoding: 'utf8' });
  return {
    project,
    home,
    read: (name) => readFileSync(join(project, name), 'utf8'),
    cli(args, more) {
      const { status, stdout, stderr } = run(process.execPath, [CLI, ...args], more);
      assert.equal(status, 0, `hookwright ${args.join(' ')}\n${stdout}${stderr}`);
      return stdout;
    },
    fire(script, fields, more) {
      const payload = JSON.stringify({ session_id: 's', cwd: project, ...fields });
      const program = script.endsWith('.py') ? PYTHON : process.execPath;
      const args = [join(project, '.claude/hooks', script)];
      const { status, stdout, stderr } = run(program, args, { CLAUDE_PROJECT_DIR: project, ...more }, payload);
      assert.equal(status, 0, stderr);
      return stdout ? JSON.parse(stdout) : {};
    },
  };
}

/** A program as npm installs it: a script for sh, and a .cmd file beside it. */
const npmProgram = (path, code) => ({
  [path]: '#!/bin/sh\nexit 1\n',
  [`${path}.cmd`]: `@ECHO off\r\nSET NODE_SKIP_PLATFORM_CHECK=1\r\nnode "%~dp0${basename(path)}.cjs" %*\r\n`,
  [`${path}.cjs`]: code,
});

test('add, validate, test, list, update and remove', () => {
  const settings = '{\r\n  "model": "opus"\r\n}\r\n';
  const box = sandbox({ '.claude/settings.json': settings });
  box.cli(['add', 'no-pipe-to-shell', '--yes']);
  box.cli(['validate']);
  assert.match(box.cli(['test']), /\d+ passed/);
  assert.match(box.cli(['list']), /no-pipe-to-shell/);
  box.cli(['update', 'no-pipe-to-shell', '--set', 'allow=curl * https://example.com/setup', '--yes']);
  assert.match(box.read('.claude/hooks/no-pipe-to-shell.cjs'), /example\.com\/setup/);
  box.cli(['remove', 'no-pipe-to-shell', '--yes']);
  assert.equal(box.read('.claude/settings.json'), settings);
  assert.deepEqual(readdirSync(join(box.project, '.claude')), ['settings.json']);
});

test("a case's stubs stand in for a recipe's command", () => {
  const box = sandbox();
  box.cli(['add', 'lint-on-edit', '--set', 'command=eslint {file}', '--yes']);
  assert.match(box.cli(['test']), /\d+ passed/);
});

test('starts claude.cmd, in a scratch home', () => {
  const claude = `const { USERPROFILE, APPDATA, LOCALAPPDATA, HOMEDRIVE, HOMEPATH } = process.env;
    const homes = [require('os').homedir(), USERPROFILE, APPDATA, LOCALAPPDATA, HOMEDRIVE + HOMEPATH];
    require('fs').writeFileSync(__dirname + '/homes', JSON.stringify(homes));
    console.log('2.1.358 (Claude Code)');`;
  const box = sandbox(npmProgram('../bin/claude', claude));
  assert.match(box.cli(['doctor'], { HOOKWRIGHT_CLAUDE: '' }), /2\.1\.358/);
  for (const folder of JSON.parse(box.read('../bin/homes'))) assert.match(folder, /\\hookwright-/);
});

for (const [language, ending] of Object.entries({ node: 'cjs', python: 'py' })) {
  describe(language, { skip: language === 'python' && !PYTHON && 'micromamba is needed to get Python' }, () => {
    const checkout = (files) => {
      const box = sandbox(files);
      cpSync(join(COMMITTED_HOOKS, language), box.project, { recursive: true });
      return box;
    };

    test('the guards stop what they should, and no more', () => {
      const box = checkout({ '.env': 'KEY=1' });
      for (const [hook, tool_name, tool_input, isStopped] of [
        ['dangerous-commands', 'PowerShell', { command: 'Remove-Item -Recurse -Force $env:USERPROFILE' }, true],
        ['dangerous-commands', 'PowerShell', { command: `cmd /c rd /s /q "${box.home}"` }, true],
        ['dangerous-commands', 'PowerShell', { command: `Remove-Item -Recurse "${box.project}\\dist"` }, false],
        ['protect-files', 'PowerShell', { command: 'Select-String KEY .\\.env' }, true],
        ['protect-files', 'Read', { file_path: join(box.project, '.ENV') }, true],
        ['protect-files', 'Write', { file_path: join(box.project, 'src/a.js'), content: '' }, false],
      ]) {
        const answer = box.fire(`${hook}.${ending}`, { hook_event_name: 'PreToolUse', tool_name, tool_input });
        assert.equal(
          answer.hookSpecificOutput?.permissionDecision,
          isStopped ? 'deny' : undefined,
          JSON.stringify(tool_input),
        );
      }
    });

    test("a rewrite keeps to the registry's policy", () => {
      const policy = JSON.stringify({ permissions: { deny: ['Bash(pytest live:*)'] } });
      spawnSync('reg', ['add', 'HKCU\\SOFTWARE\\Policies\\ClaudeCode', '/v', 'Settings', '/d', policy, '/f']);
      const box = checkout();
      const answers = ['pytest live', 'pytest unit'].map((command) =>
        box.fire(`use-runner.${ending}`, { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } }),
      );
      assert.deepEqual(answers[0], {});
      assert.equal(answers[1].hookSpecificOutput?.updatedInput.command, 'uv run pytest unit', JSON.stringify(answers));
    });

    const edit = (box, hook, name) =>
      box.fire(`${hook}.${ending}`, {
        hook_event_name: 'PostToolUse',
        tool_name: 'Write',
        tool_input: { file_path: join(box.project, name), content: '' },
        tool_response: {},
      });

    test("plain commands run without sh, and a file's name stays text", () => {
      const name = "a & b ^ (it's) é!.js";
      const box = checkout({
        [name]: '',
        '%OS%.js': '',
        'docs/a': '',
        ...npmProgram('node_modules/.bin/tidy', RECORDER),
      });
      assert.deepEqual(edit(box, 'plain', name), {});
      assert.match(edit(box, 'plain', '%OS%.js').systemMessage, /could take %OS% for a variable/);
      const runs = box.read('node_modules/.bin/runs').trim().split('\n').map(JSON.parse);
      assert.deepEqual(runs, [
        ['--write', join(box.project, name)],
        ['x|y', ''],
      ]);
    });

    test('a line that takes sh says so, and no part of it runs', () => {
      const box = checkout({ 'a.js': '', ...npmProgram('node_modules/.bin/tidy', RECORDER) });
      assert.match(edit(box, 'piped', 'a.js').systemMessage, /Install Git for Windows/);
      assert.equal(existsSync(join(box.project, 'node_modules/.bin/runs')), false);
    });

    test("session-env writes Git Bash's paths, and finds Scripts", () => {
      const box = checkout({ 'node_modules/.bin/a': '', '.venv/Scripts/a': '' });
      const CLAUDE_ENV_FILE = join(box.project, 'env.sh');
      box.fire(`session-env.${ending}`, { hook_event_name: 'SessionStart', source: 'startup' }, { CLAUDE_ENV_FILE });
      assert.match(
        box.read('env.sh'),
        /^export PATH='\/c\/[^:\\]+\/node_modules\/\.bin:\/c\/[^:\\]+\/\.venv\/Scripts':"\$PATH"\n$/,
      );
    });
  });
}
