// The rules in the `disallowed-tools` of skills and commands, which hold while one of them is in use.
import { join } from 'node:path';
import type { Place } from '../place.ts';
import { rulesInList } from './match.ts';
import { recordedSkillRules } from './session.ts';

const FRONTMATTER_KEY = /^disallowed-?tools *:(.*(?:\r?\n(?!\w|---).*)*)/im;

function markdownIn(folder: string, place: Place, depth: number): string[] {
  return (place.list?.(folder) ?? []).flatMap(({ name }) => {
    if (name.endsWith('.md')) return join(folder, name);
    return depth > 0 ? markdownIn(join(folder, name), place, depth - 1) : [];
  });
}

/**
 * The transcript names the rules of any skill in use, a plugin's too. It is written a moment late, or not at all, so
 * the skills in `folders` count whether they are in use or not.
 */
export function skillRules(folders: string[], transcript: string, place: Place): string[] {
  const declared = folders
    .flatMap((folder) => [
      ...markdownIn(join(folder, 'skills'), place, 1),
      ...markdownIn(join(folder, 'commands'), place, 3),
    ])
    .flatMap((file) => rulesInList(FRONTMATTER_KEY.exec(place.read?.(file) ?? '')?.[1] ?? ''));
  return [...declared, ...recordedSkillRules(transcript).filter((rule) => typeof rule === 'string')];
}
