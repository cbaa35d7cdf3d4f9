import type { Document, Node } from 'yaml';
import { loadParser } from '../../support/parsers.ts';
import { EVENT_NAMES } from '../contract/events.ts';
import { nestingDepth } from './json-syntax.ts';
import type { OverriddenKey, Parsed, Span, ValuePath } from './model.ts';
import { spansIn } from './positions.ts';

const HOOKS_KEY = new RegExp(`^["']?(hooks|${EVENT_NAMES.join('|')})["']?[ \\t]*:`, 'm');

/** The frontmatter with its opening line, and any blank lines before that, which keeps the offsets true. */
const frontmatterOf = (text: string): string => /^\s*---[ \t]*\r?\n[\s\S]*?\n(?=---)/.exec(text)?.[0] ?? '';

export function hasFrontmatterHooks(text: string): boolean {
  return HOOKS_KEY.test(frontmatterOf(text));
}

/** An estimate that needs no parser: open brackets, or the levels that a line's indentation can hold. */
export function frontmatterDepth(text: string): number {
  const yaml = frontmatterOf(text);
  const indents = yaml.match(/^[ \t?-]+ /gm) ?? [];
  return indents.reduce((deepest, { length }) => Math.max(deepest, length / 2), nestingDepth(yaml));
}

/**
 * Claude Code's fallback for invalid YAML: an unquoted top-level value with punctuation is text, and a tab is two
 * spaces.
 */
function forgiving(yaml: string): string {
  return yaml
    .replace(/^([a-zA-Z_-]+:[ \t]+)(\S.*)$/gm, (line, key: string, value: string) => {
      const isPlain = /^(["']).*\1$|^[|>][+-]?$|^[[{]$/.test(value) || !/[{}[\]*&#!|>%@`]|: /.test(value);
      return isPlain || HOOKS_KEY.test(key) ? line : key + 'x'.repeat(value.length);
    })
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
}

/** Maps an offset in `read`, whose lines may be indented further, back to `written`. */
function offsetsBack(read: string, written: string): (offset: number) => number {
  if (read.length === written.length) return (offset) => offset;
  const endsOf = (text: string): number[] => Array.from(text.matchAll(/\r\n?|\n|$/g), ({ index }) => index);
  const [spanAt, readEnds, writtenEnds] = [spansIn(read), endsOf(read), endsOf(written)];
  return (offset) => {
    const line = spanAt(offset, 0).line - 1;
    return (writtenEnds[line] ?? 0) - (readEnds[line] ?? 0) + offset;
  };
}

/** Reads the YAML at the top of a skill, a command or an agent. */
export function parseFrontmatter(text: string): Parsed {
  const { isMap, isSeq, parseDocument } = loadParser('yaml');
  const spanAt = spansIn(text);
  const written = frontmatterOf(text);
  const parse = (source: string): Document => parseDocument(source, { uniqueKeys: false, prettyErrors: false });
  const strict = parse(written);
  const read = strict.errors.length > 0 ? forgiving(written) : written;
  const document = read === written ? strict : parse(read);
  const back = offsetsBack(read, written);
  const spanOf = (node: unknown): Span => {
    const [start = 0, end = 0] = (node as Node | null)?.range?.map(back) ?? [];
    return spanAt(start, text.slice(start, end).trimEnd().length);
  };

  function locate(path: ValuePath, part: 'key' | 'value' = 'value'): Span {
    let node: unknown = document.contents;
    let key: unknown;
    for (const step of path) {
      const pair = isMap(node) ? node.items.findLast((item) => String(item.key) === step) : undefined;
      const child = isSeq(node) ? node.items[step as number] : pair?.value;
      if (!child) return spanOf(pair?.key ?? node);
      [key, node] = [pair?.key, child];
    }
    return spanOf(part === 'key' ? (key ?? node) : node);
  }

  function overridden(node: unknown, path: ValuePath): OverriddenKey[] {
    if (isSeq(node)) return node.items.flatMap((item, index) => overridden(item, [...path, index]));
    const pairs = isMap(node) ? node.items : [];
    const last = new Map(pairs.map((pair) => [String(pair.key), pair]));
    return pairs.flatMap((pair) => {
      const here = [...path, String(pair.key)];
      return last.get(String(pair.key)) === pair
        ? overridden(pair.value, here)
        : [{ path: here, span: spanOf(pair.key), value: (pair.value as Node | null)?.toJSON() }];
    });
  }

  const positions = { locate, overriddenKeys: () => overridden(document.contents, []) };
  const failed = (cause: string, advice: string, offset: number): Parsed => {
    const fault = { kind: 'syntax', skips: 'file', cause: `its frontmatter ${cause}`, advice, path: [] } as const;
    return { value: undefined, error: { ...fault, span: spanAt(offset, 1) }, ...positions };
  };
  const invalid = (why: string, offset: number): Parsed =>
    failed(`is not valid YAML (${why})`, 'Check the indentation, and quote any value with * or ": " in it.', offset);
  if (/^\s/.test(written)) return failed('does not start on the first line', 'Remove what stands before ---.', 0);
  const [error] = document.errors;
  if (error) return invalid(error.message, back(error.pos[0]));
  try {
    return { value: document.toJS() ?? {}, ...positions };
  } catch (failure) {
    return invalid((failure as Error).message, Math.max(0, written.indexOf(' *') + 1));
  }
}
