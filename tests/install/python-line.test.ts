import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findProgram } from '../../src/support/find-program.ts';
import { askInterpreter } from '../../src/support/interpreter.ts';
import { NO_HOST, sandbox } from '../support/sandbox.ts';
import { lacks, toolPath } from '../support/tools.ts';

const read = (file_path) => ({ hook_event_name: 'PreToolUse', tool_name: 'Read', tool_input: { file_path } });

/** Runs a Python guard's entry in a shell whose PATH has Python under one name, or not at all. */
async function checkEntry(shell, teammates) {
  const box = sandbox({ git: true });
  const added = await box.hookwright(['add', 'protect-files', '--lang', 'python', '--yes'], { env: NO_HOST });
  expect(added.code).toBe(0);
  const [{ command }] = JSON.parse(box.read('.claude/settings.json')).hooks.PreToolUse[0].hooks;
  const python = askInterpreter(findProgram('python3', process.env), box.homeDir, process.env).path;
  // PowerShell's own launcher needs it.
  symlinkSync(findProgram('dirname', process.env), join(box.homeDir, 'dirname'));
  const run = (PATH, env, file) =>
    box.run(shell[0], [...shell.slice(1), command], {
      env: { PATH: `${PATH}:${box.homeDir}`, CLAUDE_PROJECT_DIR: box.projectDir, ...env },
      input: JSON.stringify(read(file)),
    });
  for (const [name, env] of Object.entries(teammates)) {
    const bin = join(box.homeDir, name);
    mkdirSync(bin);
    symlinkSync(python, join(bin, name));
    expect(JSON.parse((await run(bin, env, '.env')).stdout).hookSpecificOutput.permissionDecision).toBe('deny');
    expect(await run(bin, env, 'a.txt')).toMatchObject({ code: 0, stdout: '', stderr: '' });
  }
  expect(await run(box.homeDir, {}, '.env')).toMatchObject({ code: 127, stderr: expect.stringContaining('python3') });
  expect((await box.hookwright(['list'])).stdout).not.toContain('LASTEXITCODE');
}

test('in sh, a Python guard runs for a teammate who has only python, or only py', () =>
  checkEntry(['/bin/sh', '-c'], { python: {}, py: { WINDIR: 'C:\\Windows' } }));

test.skipIf(lacks('pwsh'))('in PowerShell too', () =>
  checkEntry([toolPath('pwsh'), '-NoProfile', '-NonInteractive', '-Command'], { py: {} }),
);
