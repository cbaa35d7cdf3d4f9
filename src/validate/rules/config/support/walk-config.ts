// Helpers for walking a configuration, which several rules share.

import { type FileSpan, placeOf } from '../../../../analysis/source-positions.ts';
import type {
  Configuration,
  ConfiguredHandler,
  Fault,
  Group,
  Source,
  ValuePath,
} from '../../../../claude/config/model.ts';
import { isFrontmatter } from '../../../../claude/config/source.ts';
import { valueAt } from '../../../../claude/config/values.ts';
import type { Edit, Problem } from '../../../rule.ts';

export interface PlacedGroup extends Group {
  source: Source;
}

export function groupsOf({ sources }: Configuration): PlacedGroup[] {
  return sources.flatMap((source) => source.groups.map((group) => ({ ...group, source })));
}

/** The position of one of a handler's keys. */
export function placeIn({ source, path }: ConfiguredHandler, key: string, part?: 'key'): FileSpan {
  return placeOf(source, [...path, key], part);
}

/** An edit that gives a value, or its key, a new plain value. None where YAML writes it indirectly. */
export function rewrite(
  source: Source,
  path: ValuePath,
  to: string | number | boolean,
  part: 'key' | 'value' = 'value',
): Edit | undefined {
  const at = placeOf(source, path, part);
  const old = part === 'key' ? path.at(-1) : valueAt(source.value, path);
  const written = source.text.slice(at.offset, at.offset + at.length);
  if (isFrontmatter(source) && ![String(old), JSON.stringify(old), `'${old}'`].includes(written)) return undefined;
  const isBare = written === old && /^[\w|]+$/.test(String(to));
  return { ...at, replacement: isBare ? String(to) : JSON.stringify(to) };
}

/** The number or boolean that a string spells. */
export function unquoted(value: unknown): number | boolean | undefined {
  return typeof value === 'string' && /^(true|false|[1-9]\d{0,8})$/.test(value) ? JSON.parse(value) : undefined;
}

const CONSEQUENCES: Readonly<Record<Fault['skips'], string>> = {
  entry: 'Claude Code skips this entry',
  file: 'Claude Code skips this whole file, with all its hooks',
  plugin: "Claude Code loads none of this plugin's hooks",
};

export interface FoundFault {
  source: Source;
  fault: Fault;
  /** The value at the fault's path. */
  value: unknown;
  problem: Problem;
}

/** The faults of one kind that the loader found, each worded as a problem. */
export function faultsOf({ sources }: Configuration, kind: Fault['kind']): FoundFault[] {
  return sources.flatMap((source) =>
    source.faults
      .filter((fault) => fault.kind === kind)
      .map((fault) => {
        const { offset, length } = fault.span ?? source.locate(fault.path, fault.part);
        const message = `${CONSEQUENCES[fault.skips]}, because ${fault.cause}. ${fault.advice}`;
        const problem = { at: { in: source, offset, length }, message };
        return { source, fault, value: valueAt(source.value, fault.path), problem };
      }),
  );
}

export function isEmpty(value: unknown): boolean {
  return value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
}

/** JSON has no comments, so people write notes as keys. */
export function isNoteKey(key: string): boolean {
  return /^([^a-z]*$|[_$#/]|x-|(comments?|description|notes?|docs?|name|id|title|label|purpose|why|tags)$)/i.test(key);
}
