import { filePath } from './paths.ts';
import type { Place, ToolCall } from './place.ts';
import { findSecret } from './secrets.ts';
import { clip, isObject } from './text.ts';

/** A payload field by its dotted path, as text. Anything but a string comes as JSON. */
export function field(input: object, path: string): string | undefined {
  const value = path
    .split('.')
    .reduce<unknown>((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], input);
  return value === undefined || value === null || typeof value === 'string'
    ? (value ?? undefined)
    : JSON.stringify(value);
}

/** The part of a field that matches a pattern. */
export function matches(input: object, path: string, pattern: RegExp): string | undefined {
  const found = field(input, path)?.match(pattern)?.[0];
  // A match of no characters is still a match, and must not read as false.
  return found === undefined ? undefined : clip(found, 2000) || '(empty)';
}

/** The sections that no line of a field starts with, as a heading, a label or a list item. */
export function lacks(input: object, path: string, sections: readonly string[]): string | undefined {
  const starts = field(input, path)
    ?.toLowerCase()
    .split('\n')
    .map((line) => line.replace(/^[\s#*_>\d.)-]+/, ''));
  const missing = sections.filter((section) => starts?.every((line) => !line.startsWith(section.toLowerCase())));
  return missing.join(', ') || undefined;
}

const isToolCall = (input: object): input is ToolCall => 'tool_input' in input;

/**
 * The kind of secret in a prompt, or in what a tool is about to write. One that the edited text already had does
 * not count. `allow` holds globs for files, or secrets that are none.
 */
export function secret(input: object, place: Place, allow: readonly string[] = []): string | undefined {
  if (isToolCall(input) && allow.length > 0 && filePath(input, place, [...allow])) return undefined;
  const edits = isToolCall(input) ? [input.tool_input, input.tool_input.edits].flat().filter(isObject) : [input];
  const textOf = (...fields: string[]): string =>
    edits.flatMap((edit) => fields.map((name) => field(edit, name) ?? '')).join('\n');
  const added = isToolCall(input) ? textOf('content', 'new_string', 'new_source', 'command') : textOf('prompt');
  const before = textOf('old_string');
  return findSecret(added, (found) => allow.includes(found) || before.includes(found));
}
