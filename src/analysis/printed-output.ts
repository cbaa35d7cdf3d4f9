// What a hook prints, sorted into JSON answers and other text.

import { type AnalysedHook, perHook } from './analyse-handlers.ts';
import { excludes, unsettled } from './control-flow.ts';
import type { Print } from './facts.ts';
import { parseJsonText } from './json-text.ts';
import type { FileSpan } from './source-positions.ts';
import type { ObjectValue, Option, Value } from './values.ts';
import { concat, knownText, literal, NOTHING, optionsOf, trimmed } from './values.ts';

export interface AnswerField {
  key: string;
  at: FileSpan;
  /** What it can hold. */
  values: Value[];
  /** The values that are known, as text. */
  texts: string[];
  /** The same, each with the conditions that choose it. */
  choices: { text: string; when: Option['when'] }[];
}

/** A JSON object in the output. */
export interface PrintedAnswer {
  print: Print;
  top: AnswerField[];
  /** Absent when there is no `hookSpecificOutput`, or it cannot be read. */
  specific?: { entries: AnswerField[]; open: boolean; at: FileSpan };
  /** It may have more keys than these. */
  open: boolean;
}

export type Output =
  | { is: 'answer'; print: Print; answer: PrintedAnswer }
  /** `unclear`: it may be an answer, or a part of one. */
  | { is: 'text' | 'unclear'; print: Print }
  /** `native`: an object in the language's own notation. `broken`: meant as JSON, but does not parse. `quoted`: serialised twice. `wrapped`: inside a list or some text. */
  | { is: 'native' | 'broken' | 'quoted' | 'wrapped'; print: Print };

export function entriesOf(object: ObjectValue, print: Print): AnswerField[] {
  return [...object.entries].flatMap(([key, { at, cell }]) => {
    const options = cell.flatMap(({ value }) => optionsOf(value)).filter(({ when }) => !excludes(when, print.when));
    const values = options
      .map(({ value }) => value)
      .filter((value) => !(value.kind === 'constant' && value.value === undefined));
    const choices = options.flatMap(({ value, when }) =>
      literal(value) === undefined ? [] : [{ text: literal(value) ?? '', when }],
    );
    return values.length > 0
      ? [{ key, at: at ?? print.at, values, texts: choices.map(({ text }) => text), choices }]
      : [];
  });
}

export const entryOf = (entries: readonly AnswerField[] | undefined, key: string): AnswerField | undefined =>
  entries?.find((entry) => entry.key === key);

export const objectsIn = (entry: AnswerField | undefined): ObjectValue[] =>
  entry?.values.filter((value) => value.kind === 'object') ?? [];

function answersIn(object: ObjectValue, print: Print): Output[] {
  const top = entriesOf(object, print);
  const inner = entryOf(top, 'hookSpecificOutput');
  const specifics = objectsIn(inner).map((one) => ({
    entries: entriesOf(one, print),
    open: one.open,
    at: inner?.at ?? print.at,
  }));
  const open = object.open || specifics.length < (inner?.values.length ?? 0);
  return (specifics.length > 0 ? specifics : [undefined]).map((specific) => ({
    is: 'answer',
    print,
    answer: { print, top, specific, open },
  }));
}

const isDecision = (value: Value): boolean =>
  value.kind === 'object' && (value.entries.has('decision') || value.entries.has('hookSpecificOutput'));

/** Whether an answer comes in a list, or with a few words before or after it. */
function isWrapped(value: Value): boolean {
  if (value.kind === 'json') return value.of.kind === 'list' && value.of.items.some(isDecision);
  const pieces = value.kind === 'text' ? value.pieces : [value];
  const text = pieces
    .map((piece) => (piece.kind === 'json' && isDecision(piece.of) ? '{"decision"}' : (literal(piece) ?? '')))
    .join('');
  const [, before = '', after = ''] =
    /^([^{]{0,40})\{\s*"(?:decision|hookSpecificOutput)".*\}([^}]{0,40})$/s.exec(text) ?? [];
  return /\S/.test(before + after) && before.trim() !== '-e' && !after.includes('"');
}

function classify(print: Print): Output[] {
  const value = trimmed(print.value);
  if (value === NOTHING || literal(value)?.trim() === '') return [];
  if (value.kind === 'object') return [{ is: value.parent || value.className ? 'unclear' : 'native', print }];
  if (value.kind === 'json' && value.of.kind === 'json' && value.of.of.kind === 'object')
    return [{ is: 'quoted', print }];
  if (isWrapped(value)) return [{ is: 'wrapped', print }];
  if (value.kind === 'json')
    return value.of.kind === 'object' ? answersIn(value.of, print) : [{ is: 'unclear', print }];
  if (value.kind !== 'constant' && value.kind !== 'text') return [{ is: 'unclear', print }];
  const json = parseJsonText(value);
  if (json.value?.kind === 'object') return answersIn(json.value, print);
  const text = json.text.trim();
  if (/^(-e )?\{.*:.*\}$/s.test(text) && !json.hasBareHole) return [{ is: 'broken', print }];
  return [{ is: /^[{}[\]"]/.test(text) && !/^\[[\w -]+\]/.test(text) ? 'unclear' : 'text', print }];
}

const isSamePath = (one: Print, other: Print): boolean =>
  one.to === other.to && one.when.length === other.when.length && unsettled(one.when, other.when).length === 0;

/** JSON that is printed a piece at a time, as one print. */
function rejoined(prints: readonly Print[]): Print[] {
  const joined: Print[] = [];
  for (const print of prints) {
    const last = joined.at(-1);
    const begun = last && isSamePath(last, print) ? knownText(last.value).trim() : '';
    const isUnfinished = begun.startsWith('{') && begun.split('{').length > begun.split('}').length;
    if (last && isUnfinished) joined[joined.length - 1] = { ...last, value: concat([last.value, print.value]) };
    else joined.push(print);
  }
  return joined;
}

const outputTo = (stream: Print['to']): ((hook: AnalysedHook) => Output[]) =>
  perHook(({ facts }) => rejoined(facts.prints.filter(({ to }) => to === stream)).flatMap(classify));

export const stdoutOf = outputTo('stdout');
export const stderrOf = outputTo('stderr');
export const discardedBy = (hook: AnalysedHook): Output[] => [...outputTo('nowhere')(hook), ...outputTo('file')(hook)];

export const answersAmong = (outputs: readonly Output[]): PrintedAnswer[] =>
  outputs.flatMap((output) => (output.is === 'answer' ? [output.answer] : []));

export const answersOf = perHook((hook) => answersAmong(stdoutOf(hook)));

/** Every entry of an answer, at any level that Claude Code or a mistaken author uses. */
export function allEntries({ top, specific, print }: PrintedAnswer): AnswerField[] {
  const outer = [...top, ...(specific?.entries ?? [])];
  const nested = outer.filter(({ key }) => !/^(hookSpecificOutput|updated.*)$/.test(key)).flatMap(objectsIn);
  return [...outer, ...nested.flatMap((object) => entriesOf(object, print))];
}
