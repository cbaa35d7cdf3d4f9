import { resolve } from 'node:path';
import { findProgram, isExecutable } from '../../support/find-program.ts';
import { withScratch } from '../../support/scratch.ts';
import { UserError } from '../../support/user-error.ts';
import { runHostCommand } from './host-command.ts';
import type { Host } from './host-process.ts';

export type { Host };

/** `$HOOKWRIGHT_CLAUDE`, else `claude` on PATH. A variable that names no program never falls back. */
export function findHost(env: NodeJS.ProcessEnv): Host | undefined {
  const name = env.HOOKWRIGHT_CLAUDE || 'claude';
  const path = /[\\/]/.test(name) && process.platform !== 'win32' ? name : findProgram(name, env);
  return path && isExecutable(path) ? { path: resolve(path), searchPath: env.PATH } : undefined;
}

export function requireHost(env: NodeJS.ProcessEnv): Host {
  const host = findHost(env);
  if (host) return host;
  throw new UserError(
    env.HOOKWRIGHT_CLAUDE
      ? `HOOKWRIGHT_CLAUDE is ${env.HOOKWRIGHT_CLAUDE}, which is not a program. Point it at Claude Code, or unset it.`
      : 'Claude Code was not found on PATH. Install it, set HOOKWRIGHT_CLAUDE to its path, or leave out --host.',
  );
}

/** Such as "2.1.358". Undefined when the program does not say. */
export function hostVersion(host: Host): Promise<string | undefined> {
  return withScratch(async (folder) => {
    const { stdout } = await runHostCommand(host, ['--version'], { cwd: folder, homeDir: folder });
    return /\d+\.\d+\.\d+/.exec(stdout)?.[0];
  });
}
