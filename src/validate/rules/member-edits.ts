// Adds and removes the `key: value` members of an object, as JSON, Python, JavaScript and jq all write them.
import type { FileSpan } from '../../analysis/source-positions.ts';
import type { Edit } from '../rule.ts';

/** A new first member after an opening brace, spaced like the one that follows. */
export function insertedAfter(brace: FileSpan, member: string): Edit {
  const offset = brace.offset + brace.length;
  const [, space = '', closes] = /^(\s*)(\})?/.exec(brace.in.text.slice(offset)) ?? [];
  const replacement = closes ? member : `${space}${member},${space ? '' : ' '}`;
  return { in: brace.in, offset, length: 0, replacement };
}

/** Removes a member with the comma before it, or else the one after it. */
export function memberRemoved({ in: file, offset, length }: FileSpan): Edit {
  const before = file.text.slice(0, offset).trimEnd();
  const start = before.endsWith(',') ? before.length - 1 : offset;
  const after = start < offset ? '' : (/^\s*,\s*/.exec(file.text.slice(offset + length))?.[0] ?? '');
  return { in: file, offset: start, length: offset + length + after.length - start, replacement: '' };
}
