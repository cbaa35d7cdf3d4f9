import { homeEnv } from '../../support/environment.ts';
import { withScratch } from '../../support/scratch.ts';
import { type Host, type HostExit, startHost } from './host-process.ts';
import { offlineEnv } from './offline-env.ts';

const LIMIT_MS = 60_000;

/**
 * Runs a subcommand such as `doctor` with no account, no proxy and none of the user's configuration. Claude Code writes
 * to `homeDir`, so give it a scratch one.
 */
export function runHostCommand(
  host: Host,
  args: readonly string[],
  { cwd, homeDir }: { cwd: string; homeDir: string },
): Promise<HostExit> {
  return withScratch((temp) => {
    const env = { PATH: host.searchPath ?? process.env.PATH, ...homeEnv(homeDir), NO_COLOR: '1', ...offlineEnv(temp) };
    const { child, exit } = startHost(host, args, { cwd, env, limitMs: LIMIT_MS });
    child.stdin.end();
    return exit;
  });
}
