import { existsSync, realpathSync } from 'node:fs';
import { delimiter, isAbsolute, resolve } from 'node:path';
import { isInside } from '../../support/is-inside.ts';
import { workTreeRoot } from './repository.ts';
import type { Site } from './site.ts';

const real = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

/**
 * The environment, with the inspected repositories' folders removed from PATH so that none of their programs can run.
 * `npx`, direnv and virtual environments all put such folders first.
 */
export function outsideEnv({ projectDir, homeDir, env }: Site, paths: readonly string[] = []): NodeJS.ProcessEnv {
  // The home holds the user's own programs, even when it is the project or is kept in git.
  const isOwn = (folder: string): boolean => isInside(folder, real(homeDir));
  const inspected = [projectDir, ...paths.map((path) => resolve(path))]
    .flatMap((path) => [path, workTreeRoot(path) ?? path])
    .map(real)
    .filter((folder) => !isOwn(folder));
  const folders = (env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !inspected.some((each) => isInside(each, real(folder))));
  return { ...env, PATH: folders.join(delimiter) };
}
