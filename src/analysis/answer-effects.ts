// What Claude Code does with a hook's JSON answer, and whether its author meant it as a refusal.

import { accepts } from '../claude/contract/decisions.ts';
import { hasTrait } from '../claude/contract/event-traits.ts';
import { EVENTS, isEventName } from '../claude/contract/events.ts';
import { type OutputType, PERMISSION_ANSWER, specificOutputType, TOP_LEVEL_OUTPUT } from '../claude/contract/output.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { type AnswerField, allEntries, entriesOf, entryOf, objectsIn, type PrintedAnswer } from './printed-output.ts';
import type { Value } from './values.ts';

export interface TypeMismatch {
  entry: AnswerField;
  type: OutputType;
  /** The values that Claude Code rejects. */
  wrong: Value[];
  /** Whether the key can hold nothing else. */
  always: boolean;
}

function cannotBe(value: Value, type: OutputType): boolean {
  if (type === 'any') return false;
  if (value.kind === 'object') return type !== 'object' && !value.parent;
  if (value.kind === 'list') return type !== 'list';
  if (value.kind === 'text' || value.kind === 'json') return typeof type === 'string' && type !== 'string';
  if (value.kind !== 'constant') return false;
  return typeof type === 'string'
    ? typeof value.value !== type || value.value === null
    : !type.includes(value.value as string);
}

/** The entries of PermissionRequest's `decision`. */
export const permissionAnswer = ({ specific, print }: PrintedAnswer): AnswerField[] =>
  objectsIn(entryOf(specific?.entries, 'decision')).flatMap((object) => entriesOf(object, print));

export function typeMismatchesIn(answer: PrintedAnswer, event: EventName): TypeMismatch[] {
  const specific = answer.specific?.entries.filter(({ key }) => EVENTS[event].outputKeys?.includes(key)) ?? [];
  const typed = [
    ...answer.top.map((entry) => ({
      entry,
      type: Object.hasOwn(TOP_LEVEL_OUTPUT, entry.key) ? TOP_LEVEL_OUTPUT[entry.key] : undefined,
    })),
    ...specific.map((entry) => ({ entry, type: specificOutputType(event, entry.key) })),
    ...(hasTrait(event, 'usesDecisionObject') ? permissionAnswer(answer) : []).map((entry) => ({
      entry,
      type: PERMISSION_ANSWER[entry.key],
    })),
  ];
  return typed.flatMap(({ entry, type }) => {
    const wrong = type ? entry.values.filter((value) => cannotBe(value, type)) : [];
    return type && wrong.length > 0 ? [{ entry, type, wrong, always: wrong.length === entry.values.length }] : [];
  });
}

/** Whether `hookSpecificOutput` certainly fails to name the event. */
export function hasWrongEventName({ specific }: PrintedAnswer, event: EventName): boolean {
  if (!specific) return false;
  const name = entryOf(specific.entries, 'hookEventName');
  if (!EVENTS[event].outputKeys) return true;
  return name ? name.texts.length === name.values.length && !name.texts.includes(event) : !specific.open;
}

export type AnswerKind = 'block' | 'ask' | 'approve' | 'rewrite' | 'context' | 'halt' | 'other';

const mayBe = (entry: AnswerField | undefined, ...texts: string[]): boolean =>
  entry !== undefined && (entry.texts.length < entry.values.length || entry.texts.some((text) => texts.includes(text)));

export function takesBlockDecision(event: EventName): boolean {
  return accepts(event, 'block') || Boolean(EVENTS[event].outputKeys?.includes('permissionDecision'));
}

/** Claude Code obeys a top-level block even when `hookEventName` names another event. */
export function blocksDespiteEventName({ top, specific }: PrintedAnswer, event: EventName): boolean {
  const names = entryOf(specific?.entries, 'hookEventName')?.texts ?? [];
  const namesAnEvent = names.some((name) => isEventName(name) && EVENTS[name].outputKeys);
  return namesAnEvent && takesBlockDecision(event) && mayBe(entryOf(top, 'decision'), 'block');
}

/** What Claude Code may do because of an answer. Nothing, if it rejects it. */
export function effectsOf(answer: PrintedAnswer, event: EventName): AnswerKind[] {
  if (typeMismatchesIn(answer, event).some(({ always }) => always)) return [];
  if (hasWrongEventName(answer, event)) return blocksDespiteEventName(answer, event) ? ['block'] : [];
  const taken = answer.specific?.entries.filter(({ key }) => EVENTS[event].outputKeys?.includes(key));
  const [decision, permission] = [entryOf(answer.top, 'decision'), entryOf(taken, 'permissionDecision')];
  const behaviour = hasTrait(event, 'usesDecisionObject') ? entryOf(permissionAnswer(answer), 'behavior') : undefined;
  const isUnclear =
    answer.open ||
    answer.specific?.open ||
    (hasTrait(event, 'usesDecisionObject') &&
      !behaviour &&
      mayBe(entryOf(taken, 'decision')) &&
      objectsIn(entryOf(taken, 'decision')).length === 0);
  const effects: Record<AnswerKind, unknown> = {
    block:
      isUnclear ||
      (takesBlockDecision(event) && mayBe(decision, 'block')) ||
      mayBe(permission, 'deny') ||
      mayBe(behaviour, 'deny') ||
      mayBe(entryOf(taken, 'action'), 'decline', 'cancel'),
    ask: mayBe(permission, 'ask', 'defer'),
    approve:
      permission?.texts.includes('allow') ||
      behaviour?.texts.includes('allow') ||
      (hasTrait(event, 'beforeEveryCall') && decision?.texts.includes('approve')),
    rewrite: entryOf(taken, 'updatedInput'),
    context: accepts(event, 'context') && entryOf(taken, 'additionalContext'),
    halt: accepts(event, 'halt') && mayBe(entryOf(answer.top, 'continue'), 'false'),
    other: entryOf(answer.top, 'systemMessage') || taken?.some(({ key }) => !/^permissionDecision/.test(key)),
  };
  return (Object.keys(effects) as AnswerKind[]).filter((effect) => effects[effect]);
}

export const REFUSING_VALUE =
  /^(block(ed)?|den(y|ied)|reject(ed)?|refuse|forbid(den)?|disallow|abort|cancel|stop|ask|fail)$/i;

/** Whether a field refuses, in Claude Code's terms or in invented ones. */
export function isRefusingField({ key, texts }: AnswerField): boolean {
  if (/^(block(ed)?|should_?block|den(y|ied)|reject(ed)?|abort|cancel|prevent\w*)$/i.test(key))
    return texts.some((text) => text !== 'false') || texts.length === 0;
  if (/^(allow(ed)?|approved?|ok|permit(ted)?|proceed|valid|success|pass(ed)?|safe)$/i.test(key))
    return texts.includes('false');
  return !/reason|message/i.test(key) && texts.some((text) => REFUSING_VALUE.test(text));
}

export const intendsRefusal = (answer: PrintedAnswer): boolean => allEntries(answer).some(isRefusingField);
