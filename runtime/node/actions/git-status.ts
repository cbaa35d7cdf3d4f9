import type { Place } from '../place.ts';
import { git } from './git.ts';
import { workDir } from './work-dir.ts';

const MAX_FILES = 40;

/** The branch, how far it is from its upstream, and the changed files. Undefined outside a repository. */
export async function gitStatus(place: Place): Promise<string | undefined> {
  const status = await git(workDir(place), '-c', 'color.status=false', 'status', '--porcelain', '--branch');
  if (status === undefined) return undefined;
  const [header = '', ...files] = status.trimEnd().split('\n');
  const [branch = '', upstream] = header.replace(/^## (No commits yet on )?| \[.*\]$/g, '').split('...');
  const distance = (word: string): string => `${header.match(new RegExp(`[[ ]${word} (\\d+)`))?.[1] ?? 0} ${word}`;
  const tracking = header.endsWith('[gone]') ? 'gone' : `${distance('ahead')}, ${distance('behind')}`;
  return [
    `Branch: ${branch}`,
    upstream ? `Upstream: ${upstream} (${tracking})` : 'Upstream: none',
    `Changed files: ${files.length || 'none'}`,
    ...files.slice(0, MAX_FILES),
    ...(files.length > MAX_FILES ? [`and ${files.length - MAX_FILES} more`] : []),
  ].join('\n');
}
