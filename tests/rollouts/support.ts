import { delimiter, join } from 'node:path';
import { expect } from 'vitest';
import { runSession } from '../../src/engines/real/session.ts';
import { writeTree } from '../../src/support/scratch.ts';
import { CLI, HOST } from '../support/sandbox.ts';

/** Puts `hookwright` on a sandbox's PATH, with shell scripts that stand in for programs which tests cannot fetch. */
export function equip(box, standIns = {}) {
  const programs = { hookwright: `exec '${process.execPath}' '${CLI}' "$@"`, ...standIns };
  const scripts = Object.entries(programs).map(([name, body]) => [name, `#!/bin/sh\n${body}\n`]);
  writeTree(join(box.root, 'bin'), Object.fromEntries(scripts));
  box.env.PATH = [join(box.root, 'bin'), box.env.PATH].join(delimiter);
}

/** Types a line at the shell and checks its exit code. Gives the output with its line breaks undone. */
export async function type(box, line, { cwd, code = 0 } = {}) {
  const result = await box.run('sh', ['-c', line], { cwd });
  const output = result.stdout + result.stderr;
  expect(result.code, `${line}\n${output}`).toBe(code);
  return output.replace(/\s+/g, ' ');
}

export function commit(box) {
  box.git('add', '--all');
  box.git('commit', '--quiet', '--message=Add hooks');
}

export const bash = (command) => ({ tool: 'Bash', input: { command } });
export const write = (file_path, content) => ({ tool: 'Write', input: { file_path, content } });

/** A session of the real Claude Code in which the steps really run, unless a hook stops them. */
export async function work(box, projectDir, steps, { env = {}, args = [] } = {}) {
  const session = await runSession(
    { path: HOST },
    {
      projectDir,
      homeDir: box.homeDir,
      steps,
      env: { PATH: box.env.PATH, ...env },
      args: ['--allowedTools', 'Bash,Write', ...args],
    },
  );
  expect(session.code, session.stderr).toBe(0);
  return session;
}
