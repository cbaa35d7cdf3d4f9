import type { ChildProcess } from 'node:child_process';
import { startOnWindows } from './windows.ts';

export interface CommandOptions {
  cwd?: string;
  /** The whole environment. Default: this process's. */
  env?: Record<string, string | undefined>;
  /** Sent to stdin. */
  input?: string;
  /** Default: 30. */
  timeoutSeconds?: number;
  /** A program that prints more than this is ended. Default: 16 MB. */
  maxOutputBytes?: number;
}

export interface CommandResult {
  /** Whether it ran and exited 0. */
  ok: boolean;
  /** `exited`: it ended by itself, whatever its code. `error`: the system refused it, or a signal ended it. */
  status: 'exited' | 'missing' | 'timeout' | 'flooded' | 'error';
  exitCode: number | null;
  stdout: string;
  stderr: string;
  /** How it ended, in words that follow the program's name. */
  summary: string;
  /** Set when it exited, but a child in the background still held its output. */
  leftOutputOpen?: true;
}

/** How long a program that has exited may leave its output open, as a background child of it does. */
const LINGER_MS = 500;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const running = new Set<ChildProcess>();

function endWithChildren(child: ChildProcess): void {
  if (child.pid === undefined) return;
  try {
    if (process.platform !== 'win32') process.kill(-child.pid, 'SIGKILL');
    else require('node:child_process').spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f']);
  } catch {
    // The group has already gone.
  }
}

let isWatching = false;

/** Children run in their own process groups, so nothing else would end them when this process ends. */
function endChildrenOnExit(): void {
  if (isWatching) return;
  isWatching = true;
  process.on('exit', () => running.forEach(endWithChildren));
  for (const signal of SIGNALS) {
    if (process.listenerCount(signal) === 0) process.on(signal, () => process.exit(1));
  }
}

/** Runs a program with no shell. It never throws: a missing program, a timeout or an OS error is a result. */
export function runCommand(
  program: string,
  args: readonly string[] = [],
  options: CommandOptions = {},
): Promise<CommandResult> {
  const { cwd, env, input = '', timeoutSeconds = 30, maxOutputBytes = 16 * 1024 * 1024 } = options;
  // Required here, because loading it costs every hook that starts no program several milliseconds.
  const { spawn } = require('node:child_process') as typeof import('node:child_process');
  return new Promise((resolve) => {
    const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
    let child: ChildProcess | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let bytes = 0;

    const finish = (status: CommandResult['status'], summary: string, exitCode: number | null = null): void => {
      clearTimeout(timer);
      const isOpen = status === 'exited' && !(child?.stdout?.readableEnded && child.stderr?.readableEnded);
      if (child && running.delete(child)) {
        if (status !== 'exited') endWithChildren(child);
        for (const stream of child.stdio ?? []) stream?.destroy();
      }
      const [stdout = '', stderr = ''] = [output.stdout, output.stderr].map((chunks) =>
        Buffer.concat(chunks).toString(),
      );
      resolve({
        ok: exitCode === 0,
        status,
        exitCode,
        stdout,
        stderr,
        summary,
        ...(isOpen && { leftOutputOpen: true }),
      });
    };
    const failed = (error: NodeJS.ErrnoException): void => {
      const isMissing = error.code === 'ENOENT' && (cwd === undefined || require('node:fs').existsSync(cwd));
      if (isMissing) finish('missing', 'was not found');
      else finish('error', `could not start: ${error.message}`);
    };
    const ended = (code: number | null, signal: string | null): void =>
      code === null ? finish('error', `was ended by ${signal}`) : finish('exited', `exited with code ${code}`, code);

    try {
      const isWindows = process.platform === 'win32';
      const start = isWindows ? startOnWindows(program, args, env ?? process.env, cwd) : { program, args, env };
      child = spawn(start.program, start.args, { cwd, env: start.env, detached: !isWindows, windowsHide: true });
    } catch (error) {
      return failed(error as Error);
    }
    endChildrenOnExit();
    running.add(child);
    timer = setTimeout(
      () => finish('timeout', `did not finish in ${timeoutSeconds} s`),
      Math.min(timeoutSeconds * 1000, 2 ** 31 - 1),
    );
    for (const name of ['stdout', 'stderr'] as const) {
      child[name]?.on('data', (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes > maxOutputBytes) finish('flooded', `printed more than ${maxOutputBytes} bytes`);
        else output[name].push(chunk);
      });
    }
    child.on('error', failed).on('close', ended);
    child.on('exit', (code, signal) => {
      clearTimeout(timer);
      timer = setTimeout(() => setImmediate(ended, code, signal), LINGER_MS).unref();
    });
    // A program need not read its input.
    child.stdin?.on('error', () => {}).end(input);
  });
}
