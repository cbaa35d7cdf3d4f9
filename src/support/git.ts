import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { findProgram, startOf } from './find-program.ts';
import { MEGABYTE } from './read-text.ts';
import { UserError } from './user-error.ts';

interface GitOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  input?: string;
  limitSeconds?: number;
}

/** A repository can configure a file monitor, git hooks and lazy fetches, and each of them would run its programs. */
const SAFE_ARGS = ['-c', 'core.fsmonitor=', '-c', 'core.hooksPath=/dev/null'];
const SAFE_ENV = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none', GIT_OPTIONAL_LOCKS: '0' };

/** Runs git, and throws if it hangs. `status` is null if git is not on the PATH of `env`. */
export function askGit(
  args: readonly string[],
  { cwd, env, input, limitSeconds = 10 }: GitOptions,
): { status: number | null; stdout: string; stderr: string } {
  const program = findProgram('git', env);
  if (!program) return { status: null, stdout: '', stderr: 'git is not on PATH. Install it.' };
  const limits = { timeout: limitSeconds * 1000, maxBuffer: 16 * MEGABYTE };
  const start = startOf(resolve(program), [...SAFE_ARGS, ...args], { ...env, ...SAFE_ENV });
  const options = { cwd, env: start.env, input, encoding: 'utf8', ...limits } as const;
  const { status, stdout, stderr, error } = spawnSync(start.program, start.args, options);
  if (Object(error).code !== 'ETIMEDOUT') return { status, stdout: stdout ?? '', stderr: stderr ?? '' };
  throw new UserError(
    `git ${args[0]} gave no answer within ${limitSeconds} seconds in ${cwd}. ` +
      'It waits for good when a file such as .gitignore is a pipe. Make that a plain file, and try again.',
  );
}
