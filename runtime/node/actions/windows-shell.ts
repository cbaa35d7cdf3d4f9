import { resolve } from 'node:path';
import { type CommandOptions, type CommandResult, runCommand } from '../run-command.ts';
import { plainSteps, startInGitShell } from '../windows.ts';

/** What sh answers for a program that is not there. */
function cannotRun(stderr: string): CommandResult {
  return { ok: false, status: 'exited', exitCode: 127, stdout: '', stderr, summary: 'exited with code 127' };
}

/** Runs a line of sh on Windows: in Git's sh, or else one plain command after the other. */
export async function runLineOnWindows(
  command: string,
  file: string | undefined,
  options: Required<Omit<CommandOptions, 'maxOutputBytes'>>,
): Promise<CommandResult> {
  const shell = startInGitShell(command, file, options.env);
  if (shell) return runCommand(shell.program, shell.args, { ...options, env: shell.env });
  const deadline = Date.now() + options.timeoutSeconds * 1000;
  let result = cannotRun('It needs sh. Install Git for Windows, or write it as plain commands joined by &&.');
  let { cwd } = options;
  for (const words of plainSteps(command, file, options.env) ?? []) {
    const assigned = words.splice(
      0,
      words.findIndex((word) => !/^\w+=/.test(word)),
    );
    const [program = '', ...args] = words;
    if (program === 'cd') {
      cwd = resolve(cwd, args.at(-1) ?? '');
      continue;
    }
    const env = { ...options.env, ...Object.fromEntries(assigned.map((word) => word.split(/=(.*)/s))) };
    const next = await runCommand(program, args, {
      ...options,
      cwd,
      env,
      timeoutSeconds: (deadline - Date.now()) / 1000,
    });
    if (next.status === 'missing') return cannotRun(`${program}: not found`);
    result = result.ok ? { ...next, stdout: result.stdout + next.stdout, stderr: result.stderr + next.stderr } : next;
    if (!result.ok) break;
  }
  return result;
}
