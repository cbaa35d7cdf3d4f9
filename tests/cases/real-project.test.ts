// Cases get what the real project gets, and leave it as it was.
import { readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runSession } from '../../src/engines/real/session.ts';
import { writeTree } from '../../src/support/scratch.ts';
import { command, on } from '../engines/real/support.ts';
import { LANGUAGES } from '../support/hooks.ts';
import { HOST, NO_HOST, sandbox } from '../support/sandbox.ts';
import { lacks, toolPath } from '../support/tools.ts';

const SETTINGS = '.claude/settings.json';
const ADD = ['add', 'git-safety', '--yes', '--no-host'];

/** A project whose PATH starts with a shim that, as a version manager's does, goes by a file in the current folder. */
function withShim(name, versionFile, whenPinned, files) {
  const box = sandbox({ files });
  const usual = name === 'node' ? process.execPath : toolPath(name);
  const script = `#!/bin/sh\nif [ -f ${versionFile} ]; then ${whenPinned}; fi\nexec '${usual}' "$@"\n`;
  writeTree(box.root, { [`shims/${name}`]: script });
  box.env.PATH = [join(box.root, 'shims'), box.env.PATH].join(delimiter);
  return box;
}

describe.skipIf(lacks('python3.7'))('with Python 3.7 chosen by folder', () => {
  const PIN = { '.python-version': '3.7.16\n' };
  const project = (files) =>
    withShim('python3', '.python-version', `exec '${toolPath('python3.7')}' "$@"`, {
      'pyproject.toml': '[project]\nname = "app"\n',
      ...files,
    });

  test('add takes another language, and a session goes on working', async () => {
    const box = project(PIN);
    const { code, stdout } = await box.hookwright(ADD);
    expect([code, box.exists('.claude/hooks/git-safety.cjs')]).toEqual([0, true]);
    expect(stdout).toMatch(/is\s+3\.7\./);
    const steps = [{ tool: 'Bash', input: { command: 'touch made' } }];
    await runSession({ path: HOST }, { ...box, steps, args: ['--allowedTools', 'Bash'] });
    expect(box.exists('made')).toBe(true);
  });

  test('so it does for a subfolder, to which Claude may move', async () => {
    const box = project({ 'legacy/.python-version': '3.7\n' });
    expect((await box.hookwright([...ADD, '--dry-run'])).stdout).toMatch(/python3\s+in\s+legacy\s+is\s+3\.7/);
  });

  test('add refuses --lang python', async () => {
    const box = project(PIN);
    const { code, stderr } = await box.hookwright([...ADD, '--lang', 'python']);
    expect([code, box.exists('.claude')]).toEqual([2, false]);
    expect(stderr).toMatch(/needs\s+Python\s+3\.9/);
  });

  test('a version that is pinned later fails test and doctor', async () => {
    const box = project();
    expect((await box.hookwright(ADD)).code).toBe(0);
    expect(box.exists('.claude/hooks/git-safety.py')).toBe(true);
    box.write(PIN);
    expect((await box.hookwright(['test'])).code).toBe(1);
    const { code, stdout } = await box.hookwright(['doctor'], { env: NO_HOST });
    expect([code, stdout]).toEqual([1, expect.stringMatching(/chooses\s+Python\s+3\.7/)]);
  });
});

test('a Node version that is pinned and not installed is refused, and fails the cases', async () => {
  const box = withShim('node', '.tool-versions', 'echo "No version 16 is installed" >&2; exit 126');
  expect((await box.hookwright(ADD)).code).toBe(0);
  box.write({ '.tool-versions': 'nodejs 16.20.2\n' });
  const tested = await box.hookwright(['test']);
  expect([tested.code, tested.stdout]).toEqual([1, expect.stringContaining('No version 16')]);
  expect((await box.hookwright(['add', 'protect-files', '--yes', '--lang', 'node'])).code).toBe(2);
});

test('a hook that writes among the packages changes only a copy', async () => {
  const box = sandbox({
    files: {
      [SETTINGS]: on('Stop', command('node "$CLAUDE_PROJECT_DIR"/.claude/hooks/lint.cjs')),
      '.claude/hooks/lint.cjs': `require('child_process').execSync('node_modules/.bin/lint', { stdio: 'inherit' });`,
      '.claude/hooks/lint.cases.yaml': 'version: 1\ncases:\n  - { name: it lints, expect: { stdout: linted } }\n',
      'node_modules/lint/state': 'real',
      'node_modules/.bin/.keep': '',
      'node_modules/lint/cli.js': `#!/usr/bin/env node
        const fs = require('fs');
        fs.mkdirSync('node_modules/.cache');
        fs.writeFileSync(__dirname + '/state', 'changed');
        console.log('linted');`,
    },
  });
  symlinkSync('../lint/cli.js', box.path('node_modules/.bin/lint'));
  expect((await box.hookwright(['test'])).code).toBe(0);
  expect([box.read('node_modules/lint/state'), box.exists('node_modules/.cache')]).toEqual(['real', false]);
  expect(readdirSync(box.env.TMPDIR)).toEqual([]);
});

test.each(LANGUAGES)('try adds nothing to the logs of a hook in %s', async (language) => {
  const box = sandbox();
  const rule = { at: 'PreToolUse', matcher: 'Bash', do: { deny: 'Not now.' } };
  box.write({ 'spec.json': { name: 'mine', purpose: 'enforce', rules: [rule] } });
  const added = await box.hookwright([
    'add',
    '--spec',
    'spec.json',
    '--observe',
    '--lang',
    language,
    '--yes',
    '--no-host',
  ]);
  expect(added.code).toBe(0);
  for (const engine of [[], ['--host']]) {
    const { handlers } = (await box.hookwright(['try', '--bash', 'ls', '--json', ...engine])).json();
    expect(handlers).toMatchObject([{ ran: true, failed: false }]);
  }
  expect(box.exists('.claude/hook-data')).toBe(false);
});
