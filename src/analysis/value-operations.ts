// Reading, comparing and serialising values, which works alike in every language.
import { dirname } from 'node:path';
import type { InterpreterState } from './interpreter-state.ts';
import { parseJsonText } from './json-text.ts';
import type { FileSpan } from './source-positions.ts';
import {
  anyOf,
  constant,
  derived,
  fixedCell,
  list,
  literal,
  mapOptions,
  NOTHING,
  not,
  type ObjectValue,
  object,
  optionsOf,
  testResult,
  trimmed,
  unknown,
  type Value,
} from './values.ts';

export function member(state: InterpreterState, owner: Value, key: Value, at: FileSpan): Value {
  return mapOptions(owner, (one) => mapOptions(key, (name) => memberOf(state, one, name, at)));
}

function memberOf(state: InterpreterState, owner: Value, key: Value, at: FileSpan): Value {
  const name = literal(key);
  if (owner.kind === 'field' && name !== undefined && name !== 'length') {
    const path = [...owner.path, name];
    state.note('fields', (key.kind === 'constant' && key.at) || at, { path });
    return { kind: 'field', path, known: path.join() === 'hook_event_name' ? state.context.event : undefined };
  }
  if (owner.kind === 'json' && owner.of.kind === 'field' && /^(tool_input|tool_name|prompt)$/.test(name ?? ''))
    state.facts.unparsedReads.push(state.fact(at));
  if (owner.kind === 'object') {
    if (name === '__dict__') return fieldsOfInstance(owner);
    const rest = owner.parent ? memberOf(state, owner.parent, key, at) : owner.open ? unknown() : NOTHING;
    const cells = name === undefined ? [...owner.entries.values()] : [owner.entries.get(name)];
    const found = cells.flatMap((entry) => (entry ? [state.flow.read(entry.cell, rest)] : []));
    return name === undefined ? anyOf([...found, derived([key])]) : (found[0] ?? rest);
  }
  if (owner.kind === 'list' && !owner.open) {
    if (name === 'length') return constant(owner.items.length);
    if (name !== undefined && /^-?\d+$/.test(name))
      return owner.items.at(Number(name)) ?? (owner.from.includes('argv') ? state.missingArgument(at) : NOTHING);
  }
  if (owner.kind === 'constant' && name === 'parent') return constant(dirname(String(owner.value)));
  // An enum's member stands for its value.
  if (owner.kind === 'constant' && name === 'value') return owner;
  if (owner.kind === 'constant' && owner.value == null) return NOTHING;
  return derived([owner, key], owner.kind === 'unknown' && name !== 'length' ? owner.sense : undefined);
}

/** What an instance holds, without its class. */
export const fieldsOfInstance = (value: Value): Value =>
  value.kind === 'object'
    ? { kind: 'object', entries: new Map([...defaultsIn(value.parent), ...value.entries]), open: false }
    : derived([value]);

export function setMember(state: InterpreterState, owner: Value, key: Value, value: Value): void {
  const name = literal(key);
  for (const { value: one } of optionsOf(owner)) {
    if (one.kind === 'list') one.open = true;
    if (one.kind === 'field') state.facts.addedFields.push(name === undefined ? '*' : [...one.path, name].join('.'));
    if (one.kind !== 'object') continue;
    if (name === undefined) one.open = true;
    else {
      const entry = one.entries.get(name) ?? { at: key.kind === 'constant' ? key.at : undefined, cell: [] };
      one.entries.set(name, entry);
      state.flow.write(entry.cell, value);
    }
  }
}

/** Copies the keys of `source` into `target`, as a spread or an update does. */
export function merge(state: InterpreterState, target: ObjectValue, source: Value): ObjectValue {
  for (const { value, when } of state.flow.possible(source)) {
    if (value.kind !== 'object') target.open ||= value.kind !== 'constant';
    else {
      target.open ||= value.open;
      for (const [key, { at, cell }] of value.entries) {
        const added = { value: state.flow.read(cell, NOTHING), when: state.flow.now(when).when };
        target.entries.set(key, { at, cell: [...(target.entries.get(key)?.cell ?? []), added] });
      }
    }
  }
  return target;
}

/** A copy that later assignments do not change, in which each key has one cell with one value. */
export function snapshot(state: InterpreterState, value: Value, depth: number = 4): Value {
  return mapOptions(value, (one) => {
    if (one.kind !== 'object') return one;
    if (depth === 0 || one.parent || one.entries.has('toJSON')) return unknown();
    const copy = object([], one.open);
    for (const [key, { at, cell }] of one.entries)
      copy.entries.set(key, { at, cell: fixedCell(snapshot(state, state.flow.read(cell, NOTHING), depth - 1)) });
    return copy;
  });
}

export function toJson(state: InterpreterState, value: Value): Value {
  return mapOptions(snapshot(state, value), (of) => ({ kind: 'json', of }));
}

export function fromJson(value: Value): Value {
  return mapOptions(trimmed(value), (one) => {
    if (one.kind === 'json') return one.of;
    // A field that was printed raw and is parsed again is still that field.
    if (one.kind === 'field') return one;
    const parsed = one.kind === 'constant' || one.kind === 'text' ? parseJsonText(one) : undefined;
    return parsed?.value ?? derived([one], 'present');
  });
}

const isBlank = (value: Value): boolean =>
  value.kind === 'constant' && [undefined, null, '', 'null', 'undefined'].includes(value.value as string);

export function equals(state: InterpreterState, left: Value, right: Value, at: FileSpan): Value {
  return mapOptions(left, (one) =>
    mapOptions(right, (other) =>
      one.kind === 'constant' ? equalsOne(state, other, one, at) : equalsOne(state, one, other, at),
    ),
  );
}

function equalsOne(state: InterpreterState, subject: Value, other: Value, at: FileSpan): Value {
  const text = literal(other);
  const field = subject.kind === 'json' ? subject.of : subject;
  if (field.kind === 'field' && other.kind === 'constant' && text && !isBlank(other)) {
    const result = state.noteComparison(field, other, at, subject.kind === 'json' ? 'quoted' : 'equal');
    if (field.known === undefined && text !== 'false' && text !== '0') return result;
  }
  if (subject.kind === 'constant' && other.kind === 'constant')
    return constant(
      (subject.value ?? null) === (other.value ?? null) || (text !== undefined && literal(subject) === text),
    );
  if (literal(subject) !== undefined && other.kind === 'constant') return constant(literal(subject) === text);
  if (subject.kind === 'unknown' && subject.exit && text === '0') return constant(false);
  if (subject === other && subject.kind === 'object') return constant(true);
  if (isBlank(other) && subject.kind === 'object') return constant(false);
  if (isBlank(other) || text === 'false' || text === '0') return not(subject);
  return testResult([subject, other]);
}

/** What comes before a script's own arguments in `process.argv`. Neither is an option. */
export const COMMAND_PATHS: readonly Value[] = [unknown(), unknown()];

/** Whether `item` is among the items or keys of `owner`, or within its text. */
export function contains(state: InterpreterState, owner: Value, item: Value, at: FileSpan): Value {
  return mapOptions(owner, (one) => {
    const keys = one.kind === 'object' && !one.open ? list([...one.entries.keys()].map((key) => constant(key))) : one;
    if (keys.kind === 'list' && !keys.open) {
      const items = keys.items.filter((each) => !(COMMAND_PATHS.includes(each) && literal(item)?.startsWith('-')));
      const tests = items.map((each) => equals(state, item, each, at));
      if (!tests.every((test) => test.kind === 'constant') || one.kind === 'object') return testResult(tests);
      return constant(tests.some((test) => test.value));
    }
    const [whole, part] = [literal(one), literal(item)];
    if (whole !== undefined && part !== undefined) return constant(whole.includes(part));
    state.notePart(one, item, at);
    const isKeyTest = one.kind === 'field' && (one.path.length === 0 || one.path.join() === 'tool_input');
    return isKeyTest ? testResult([member(state, one, item, at)], 'present') : testResult([one, item]);
  });
}

const ORDERS: Record<string, (left: number, right: number) => boolean> = {
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
};

export const isOrdering = (operator: string): boolean => Object.hasOwn(ORDERS, operator);

export function compareOrder(operator: string, left: Value, right: Value): Value {
  return mapOptions(left, (one) => {
    const [first, second] = [Number(literal(one)), Number(literal(right))];
    if (Number.isNaN(first + second)) return operator === '>' && second === 0 ? one : derived([one, right], 'match');
    return constant(ORDERS[operator]?.(first, second));
  });
}

/** The fields that a class gives a value, as a dataclass does. */
function defaultsIn(type: ObjectValue | undefined): ObjectValue['entries'] {
  return new Map([...(type?.entries ?? [])].filter(([, { cell }]) => cell[0]?.value.kind === 'constant'));
}
