import { type SpawnSyncOptions, type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { UserError } from './user-error.ts';

const LIMIT_SECONDS = 10;

/** Puts a quick question to git, without starting a file monitor that the repository names. */
export function askGit(
  args: readonly string[],
  options: Pick<SpawnSyncOptions, 'cwd' | 'env' | 'input'>,
): SpawnSyncReturns<string> {
  const limited = { ...options, encoding: 'utf8', timeout: LIMIT_SECONDS * 1000 } as const;
  const answer = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], limited);
  if ((answer.error as NodeJS.ErrnoException | undefined)?.code !== 'ETIMEDOUT') return answer;
  throw new UserError(
    `git ${args[0]} gave no answer within ${LIMIT_SECONDS} seconds in ${options.cwd}. ` +
      'It waits for good when a file such as .gitignore is a pipe. Make that a plain file, and try again.',
  );
}
