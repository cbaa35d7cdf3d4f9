// What a script's values can be, as far as that is known without running it. All languages share these.

import type { Exit } from './facts.ts';
import type { FileSpan } from './source-positions.ts';

/** What it means that a test holds. Each has an opposite, for when it does not. */
export type TestMeaning = 'match' | 'miss' | 'present' | 'absent' | 'success' | 'failure' | 'error' | 'other';

/**
 * Where a value comes from: `payload` and `payload.FIELD`, `env.NAME`, `program.NAME`, `file`, `argv` for an argument
 * that was not passed, `reread` for stdin after its end, `tool.NAME` for a comparison with that tool's name,
 * `pid` for the process's id, `relative` for a comparison of `file_path` with a relative path, and `bashism` for a test that /bin/sh lacks.
 */
export type Tag = string;

export interface BranchCondition {
  /** Two conditions on one subject that differ in `holds` exclude each other. */
  subject: object;
  holds: boolean;
  sense: TestMeaning;
  from: readonly Tag[];
  /** It follows from the condition before it. */
  implied?: true;
  /** Set when every path under it has exited, returned or thrown. Code after it, up to the end of `frame`, is not on those paths. */
  left?: { time: number; frame: { end: number } };
}

export interface Option {
  value: Value;
  when: readonly BranchCondition[];
}

/** Every assignment to a variable so far, oldest first. */
export type Cell = Option[];

export type Primitive = string | number | boolean | null | undefined;

export interface Constant {
  kind: 'constant';
  value: Primitive;
  at?: FileSpan;
  /** The exit that gave this status. */
  exit?: Exit;
}

export interface Unknown {
  kind: 'unknown';
  from: readonly Tag[];
  sense?: TestMeaning;
  /** The test that this is the opposite of. */
  negates?: Value;
  /** It is true or false, which as an exit code is 1 or 0. */
  isBoolean?: true;
  /** The files whose whole text this is. */
  textOf?: readonly string[];
  /** The failure that gave this status, which is therefore not 0. */
  exit?: Exit;
}

export interface ObjectValue {
  kind: 'object';
  entries: Map<string, { at?: FileSpan; cell: Cell }>;
  /** It may have more keys than these. */
  open: boolean;
  /** An instance's class, or a class's base. */
  parent?: ObjectValue;
  isClass?: true;
  className?: string;
  /** Its functions are not methods. */
  isModule?: true;
  /** What an error was made with. */
  message?: Value;
}

export interface Call {
  args: Value[];
  named: Map<string, Value>;
  self?: Value;
  /** It may have more arguments than these. */
  isOpen?: boolean;
  at: FileSpan;
}

export type Value =
  | Constant
  | Unknown
  | ObjectValue
  | { kind: 'text'; pieces: Value[] }
  | { kind: 'list'; items: Value[]; open: boolean; from: Tag[] }
  | { kind: 'json'; of: Value }
  /** A part of the parsed payload. `known` is its value where the configuration settles that. */
  | { kind: 'field'; path: readonly string[]; known?: string }
  | { kind: 'either'; options: Option[] }
  | { kind: 'function'; call(call: Call): Value }
  /** Something from a library, by its dotted name. An open file is called `file`, and may have a known path. */
  | { kind: 'external'; name: string; path?: string };

const MOST_OPTIONS = 100;

export const constant = (value: Primitive, at?: FileSpan): Constant => ({ kind: 'constant', value, at });
export const external = (name: string): Value => ({ kind: 'external', name });
export const list = (items: Value[], open: boolean = false): Value => ({ kind: 'list', items, open, from: [] });
export const unknown = (from: readonly Tag[] = [], sense?: TestMeaning): Unknown => ({ kind: 'unknown', from, sense });
export const NOTHING = constant(undefined);
export const RAW_PAYLOAD: Value = { kind: 'json', of: { kind: 'field', path: [] } };

export const unique = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];
export const fixedCell = (value: Value): Cell => [{ value, when: [] }];
export const isPayloadTag = (tag: Tag): boolean => tag.startsWith('payload');
export const fieldTag = (path: readonly string[]): Tag => ['payload', ...path.slice(0, 2)].join('.');

export function object(entries: Iterable<[string, Value]> = [], open: boolean = false): ObjectValue {
  return { kind: 'object', entries: new Map([...entries].map(([key, is]) => [key, { cell: fixedCell(is) }])), open };
}

export function optionsOf(value: Value): Option[] {
  return value.kind === 'either' ? value.options : [{ value, when: [] }];
}

export function either(options: readonly Option[]): Value {
  const flat = options.flatMap((outer) =>
    outer.value.kind === 'either'
      ? outer.value.options.map((inner) => ({ value: inner.value, when: unique([...outer.when, ...inner.when]) }))
      : [outer],
  );
  const first = flat[0]?.value ?? NOTHING;
  if (flat.every(({ value }) => value === first)) return first;
  return flat.length > MOST_OPTIONS ? derived(flat.map(({ value }) => value)) : { kind: 'either', options: flat };
}

export const anyOf = (values: readonly Value[]): Value => either(values.map((value) => ({ value, when: [] })));

export function mapOptions(value: Value, change: (option: Value) => Value): Value {
  if (value.kind !== 'either') return change(value);
  return either(value.options.map((option) => ({ value: change(option.value), when: option.when })));
}

export function tagsOf(value: Value, depth: number = 4): readonly Tag[] {
  const inside = (values: Value[]): Tag[] => (depth > 0 ? unique(values.flatMap((one) => tagsOf(one, depth - 1))) : []);
  switch (value.kind) {
    case 'unknown':
      return value.from;
    case 'field':
      return [fieldTag(value.path)];
    case 'json':
      return tagsOf(value.of, depth);
    case 'text':
      return inside(value.pieces);
    case 'list':
      return [...value.from, ...inside(value.items)];
    case 'either':
      return inside(value.options.map((option) => option.value));
    default:
      return [];
  }
}

/** An unknown value that is computed from `values`, and so has their tags. */
export function derived(values: readonly Value[], sense?: TestMeaning): Unknown {
  return unknown(unique(values.flatMap((value) => tagsOf(value))), sense);
}

/** The value as text, if that is certain. */
export function literal(value: Value | undefined): string | undefined {
  if (value?.kind === 'field') return value.known;
  return value?.kind === 'constant' && value.value !== undefined && value.value !== null
    ? String(value.value)
    : undefined;
}

/** The parts of a text that are certain, for judging its wording. */
export function knownText(value: Value, depth: number = 4): string {
  const parts = value.kind === 'text' ? value.pieces : value.kind === 'either' ? value.options.map((o) => o.value) : [];
  return literal(value) ?? (depth > 0 ? parts.map((part) => knownText(part, depth - 1)).join(' ') : '');
}

export const LONGEST_TEXT = 100_000;
const MOST_PIECES = 200;

export function concat(values: readonly Value[]): Value {
  const pieces: Value[] = [];
  for (const piece of values.flatMap((value) => (value.kind === 'text' ? value.pieces : [value]))) {
    const [last, text] = [pieces.at(-1), piece.kind === 'constant' ? String(piece.value ?? '') : undefined];
    if (text === '') continue;
    if (text !== undefined && last?.kind === 'constant') {
      const joined = `${last.value}${text}`;
      pieces[pieces.length - 1] = joined.length > LONGEST_TEXT ? unknown() : constant(joined, last.at);
    } else pieces.push(piece);
  }
  if (pieces.length > MOST_PIECES) return derived(pieces);
  return pieces.length > 1 ? { kind: 'text', pieces } : (pieces[0] ?? constant(''));
}

/** Without the white space at its end. */
export function trimmed(value: Value): Value {
  return mapOptions(value, (one) => {
    if (one.kind === 'constant' && typeof one.value === 'string') return { ...one, value: one.value.trimEnd() };
    if (one.kind !== 'text') return one;
    return concat([...one.pieces.slice(0, -1), trimmed(one.pieces.at(-1) ?? NOTHING)]);
  });
}

/** Whether a value counts as true, if that is certain. */
export function truthOf(value: Value): boolean | undefined {
  if (value.kind === 'constant') return Boolean(value.value);
  if (value.kind === 'unknown') return value.exit ? true : undefined;
  if (value.kind === 'text') return value.pieces.some((piece) => piece.kind === 'constant') || undefined;
  if (value.kind === 'list') return value.items.length > 0 && !value.open ? true : undefined;
  if (value.kind === 'object')
    return [...value.entries.values()].some(({ cell }) => cell[0]?.when.length === 0) || undefined;
  if (value.kind === 'field') return value.path.length === 0 || Boolean(value.known) || undefined;
  return value.kind === 'function' || undefined;
}

export function not(value: Value): Value {
  return mapOptions(value, (one) => {
    const truth = truthOf(one);
    return truth === undefined ? { ...derived([one]), negates: one, isBoolean: true } : constant(!truth);
  });
}

/** The result of a test on `values`. */
export const testResult = (values: readonly Value[], sense: TestMeaning = 'match'): Unknown => ({
  ...derived(values, sense),
  isBoolean: true,
});

/** What reading some files gives. */
export const contentOf = (paths: readonly (string | undefined)[], from: readonly Value[] = []): Unknown => ({
  ...derived([unknown(['file']), ...from], 'present'),
  textOf: paths.filter((path) => path !== undefined),
});
