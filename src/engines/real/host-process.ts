import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { systemEnv } from '../../support/environment.ts';
import { startOf } from '../../support/find-program.ts';
import { UserError } from '../../support/user-error.ts';
import { killTree, signalGroup } from './process-tree.ts';

/** An installed Claude Code. */
export interface Host {
  /** Its program, as an absolute path. */
  path: string;
  /** The PATH that it was looked for on, which its subcommands get too. */
  searchPath?: string;
}

export interface HostExit {
  /** Null when it was ended by a signal or the time limit. */
  code: number | null;
  stdout: string;
  stderr: string;
  timedOut: boolean;
}

export interface HostProcess {
  child: ChildProcessWithoutNullStreams;
  exit: Promise<HostExit>;
  /** Ends Claude Code and all that it started, at once. */
  kill(): void;
}

const running = new Set<() => void>();
// Runs before the scratch folders are removed, since a running Claude Code would write into them again.
process.prependListener('exit', () => {
  for (const kill of running) kill();
});

export function startHost(
  host: Host,
  args: readonly string[],
  { cwd, env, limitMs }: { cwd: string; env: NodeJS.ProcessEnv; limitMs: number },
): HostProcess {
  const start = startOf(host.path, args, { ...systemEnv(), ...env });
  const child = spawn(start.program, start.args, { cwd, env: start.env, detached: process.platform !== 'win32' });
  const result = { stdout: '', stderr: '', timedOut: false };
  const kill = (): void => {
    if (child.pid === undefined) return;
    if (child.exitCode === null && child.signalCode === null) killTree(child.pid);
    else signalGroup(child.pid, 'SIGKILL');
  };
  running.add(kill);
  const timer = setTimeout(() => {
    result.timedOut = true;
    kill();
  }, limitMs);
  child.stdin.on('error', () => {});
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (chunk) => {
      result[stream] += chunk;
    });
  }
  const exit = new Promise<HostExit>((done, fail) => {
    child.on('error', (error) => fail(new UserError(`Claude Code at ${host.path} did not start: ${error.message}.`)));
    child.on('exit', kill).on('close', (code) => done({ code, ...result }));
  }).finally(() => {
    clearTimeout(timer);
    running.delete(kill);
  });
  return { child, exit, kill };
}
