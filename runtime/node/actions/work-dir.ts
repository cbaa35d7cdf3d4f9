import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Place } from '../place.ts';

/** A submodule has a `.git` file too, but it does not point into `worktrees`. */
function isLinkedWorktree(top: string): boolean {
  const marker = join(top, '.git');
  return statSync(marker).isFile() && /[\\/]worktrees[\\/][^\\/]+$/.test(readFileSync(marker, 'utf8').trim());
}

/** Where the project's commands run: its root, or the same folder in the worktree that Claude has entered. */
export function workDir(place: Place): string {
  const top = place.workTreeOf?.(place.cwd);
  const projectTop = place.workTreeOf?.(place.projectDir);
  if (!top || !projectTop || top === projectTop || !isLinkedWorktree(top)) return place.projectDir;
  return join(top, relative(projectTop, place.projectDir));
}

/** The first of these names that exists at the top of the project. */
export function projectHas(place: Place, names: readonly string[]): string | undefined {
  const root = workDir(place);
  return names.find((name) => existsSync(join(root, name)));
}
