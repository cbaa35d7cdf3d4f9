// Edits to the structure of a JSON file that keep the rest of its text. None is given for frontmatter.
import { placeOf, textAt } from '../../../../analysis/source-positions.ts';
import type { Source, ValuePath } from '../../../../claude/config/model.ts';
import { isFrontmatter } from '../../../../claude/config/source.ts';
import type { Edit } from '../../../rule.ts';
import { insertedAfter, memberRemoved } from '../../member-edits.ts';

/** Puts text on both sides of a value, or of a key with its value. */
export function wrapped(
  source: Source,
  path: ValuePath,
  before: string,
  after: string,
  from?: 'key',
): Edit[] | undefined {
  if (isFrontmatter(source)) return undefined;
  const [start, end] = [placeOf(source, path, from), placeOf(source, path)];
  return [
    { ...start, length: 0, replacement: before },
    { in: source, offset: end.offset + end.length, length: 0, replacement: after },
  ];
}

/** Takes a key out of its object, and puts it first in each of the objects at `targets`. */
export function moved(source: Source, path: ValuePath, targets: readonly ValuePath[]): Edit[] | undefined {
  if (isFrontmatter(source)) return undefined;
  const [key, value] = [placeOf(source, path, 'key'), placeOf(source, path)];
  const member = { ...key, length: value.offset + value.length - key.offset };
  const added = targets.map((target) => insertedAfter({ ...placeOf(source, target), length: 1 }, textAt(member)));
  return [memberRemoved(member), ...added];
}
