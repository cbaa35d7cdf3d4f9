import { forUser } from '../notice.ts';
import { runCommand } from '../run-command.ts';

/** Git's output, or undefined if it refuses, as it does outside a repository. Throws if it cannot run. */
export async function git(cwd: string, ...args: string[]): Promise<string | undefined> {
  // Without the first flag, `git status` takes the index lock, which can make Claude's own git commands fail.
  const result = await runCommand('git', ['--no-optional-locks', '-c', 'core.quotePath=false', ...args], {
    cwd,
    timeoutSeconds: 8,
  });
  if (result.status !== 'exited') throw forUser(new Error(`git ${result.summary}`));
  return result.ok ? result.stdout : undefined;
}
