// Finds a git repository's folders by reading them, since running git can run the repository's own programs.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { foldersUpFrom, isFile } from './files.ts';

/** The top of the work tree that holds `folder`. */
export function workTreeRoot(folder: string): string | undefined {
  return foldersUpFrom(folder).find((candidate) => existsSync(join(candidate, '.git')));
}

/** Like `workTreeRoot`, but for a linked worktree it gives the main checkout. */
export function mainCheckout(folder: string): string | undefined {
  const root = workTreeRoot(folder);
  if (!root || !isFile(join(root, '.git'))) return root;
  const link = /^gitdir: (.*)[\\/]worktrees[\\/]/.exec(readFileSync(join(root, '.git'), 'utf8'))?.[1];
  return link && basename(link) === '.git' ? dirname(resolve(root, link)) : root;
}
