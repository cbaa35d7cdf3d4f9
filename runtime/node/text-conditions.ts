import { filePath } from './file-matcher.ts';
import type { Place, ToolCall } from './place.ts';
import { findSecret, hideSecrets } from './secret-checks.ts';
import { cleanStart, clip, isObject } from './text.ts';

/** A payload field by its dotted path, as text. Anything but a string comes as JSON. `a|b` is the first that is there. */
export function field(input: object, path: string): string | undefined {
  const value = path
    .split('|')
    .map((each) => each.split('.').reduce<unknown>((inner, key) => Object(inner)[key], input))
    .find((each) => each !== undefined && each !== null);
  return value === undefined || typeof value === 'string' ? value : JSON.stringify(value);
}

/** The start of a field, for a message. */
export function fieldText(input: object, path: string): string {
  return cleanStart(field(input, path) ?? '', 2000, hideSecrets);
}

/** The part of a field that matches a pattern. */
export function matches(input: object, path: string, pattern: RegExp): string | undefined {
  const found = field(input, path)?.match(pattern)?.[0];
  // A match of no characters is still a match, and must not read as false.
  return found === undefined ? undefined : clip(found, 2000) || '(empty)';
}

/** As `matches`, on the tool's name without its server, as lower-case words. */
export function toolWords({ tool_name }: ToolCall, pattern: RegExp): string | undefined {
  const words = tool_name.replace(/^mcp__.*?__/, '').match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  return matches({ words: words.join(' ').toLowerCase() }, 'words', pattern);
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
