// Follows the shared syntax tree. What differs between the languages is in their libraries.
import { isBuiltin } from 'node:module';
import { FILLED_IN } from '../shell/follow-command.ts';
import type { FileSpan } from '../source-positions.ts';
import { member, merge, setMember } from '../value-operations.ts';
import {
  concat,
  constant,
  derived,
  external,
  list,
  literal,
  mapOptions,
  NOTHING,
  not,
  object,
  unknown,
  type Value,
} from '../values.ts';
import { callNode, defineClass, defineFunction } from './calls.ts';
import { raise, runTry } from './exceptions.ts';
import { comprehension, runLoop } from './loops.ts';
import { binary } from './operators.ts';
import type { Run } from './run-state.ts';
import { Scope } from './scope.ts';
import type { Node, NodeOf, Range } from './syntax-tree.ts';

export const placeIn = (run: Run, { from, to }: Range): FileSpan => run.unit.code.place(from, to);

/** What a library's dotted name stands for, or what the script has put in its place. */
export function named(run: Run, name: string, at: FileSpan): Value {
  const original = run.library.resolveName(name, at, run) ?? external(name);
  const replaced = run.libraryState.entries.get(name)?.cell;
  return replaced ? run.state.flow.read(replaced, original) : original;
}

export function get(run: Run, owner: Value, key: Value, at: FileSpan): Value {
  return mapOptions(owner, (one) => {
    if (one.kind !== 'external') return member(run.state, one, key, at);
    return mapOptions(key, (name) => (literal(name) ? named(run, `${one.name}.${literal(name)}`, at) : unknown()));
  });
}

function variable(run: Run, node: NodeOf<'name'>, scope: Scope): Value {
  const { name } = node;
  const { state, library, unit } = run;
  const cell = scope.find(name);
  if (cell) {
    const value = state.flow.read(cell, unknown());
    if (value.kind === 'either') state.noteAlternatives(value);
    return value;
  }
  if (name.includes(FILLED_IN) || name === 'this') return unknown();
  // `node -e` has the built-in modules as globals.
  const isPreloaded = library.language === 'javascript' && !unit.code.file && isBuiltin(name);
  if (isPreloaded || library.isGlobal(name)) return named(run, name, placeIn(run, node));
  if (unit.bound && !unit.bound.has(name) && !unit.code.text.includes(FILLED_IN))
    state.note('undefinedNames', placeIn(run, node), { name, language: library.language });
  return unit.bound?.has(name) ? unknown() : external(name);
}

export function assign(run: Run, target: Node, value: Value, scope: Scope, declares: boolean = false): void {
  const { state } = run;
  const at = placeIn(run, target);
  if (target.type === 'name') {
    if (declares) scope.declare(target.name, value);
    else state.flow.write(scope.cellFor(target.name, run.library.language !== 'python'), value);
  } else if (target.type === 'member') {
    const [owner, key] = [evaluate(run, target.owner, scope), evaluate(run, target.key, scope)];
    if (owner.kind === 'external' && /^(os\.environ|process\.env)$/.test(owner.name) && literal(key))
      state.note('exports', at, { name: literal(key) ?? '', value });
    if (owner.kind === 'external')
      setMember(state, run.libraryState, constant(`${owner.name}.${literal(key)}`), exitAware(run, key, value, at));
    else setMember(state, owner, key, value);
  } else if (target.type === 'list') {
    const rest = target.items.findIndex(({ type }) => type === 'spread');
    for (const [index, item] of target.items.entries()) {
      const isKnownRest = index === rest && index === target.items.length - 1 && value.kind === 'list' && !value.open;
      const others = isKnownRest ? list(value.items.slice(index)) : derived([value]);
      const part = rest < 0 || index < rest ? member(state, value, constant(index), at) : others;
      assign(run, item.type === 'spread' ? item.of : item, part, scope, declares);
    }
  } else if (target.type === 'object') {
    for (const { key, value: inner, initial } of target.entries) {
      const part = key ? get(run, value, evaluate(run, key, scope), at) : derived([value]);
      assign(run, inner, initial ? withDefault(part, () => evaluate(run, initial, scope)) : part, scope, declares);
    }
  }
}

const exitAware = (run: Run, key: Value, value: Value, at: FileSpan): Value =>
  literal(key) === 'exitCode' ? run.state.status(value, at) : value;

export function withDefault(value: Value, fallback: () => Value): Value {
  return mapOptions(value, (one) => (one.kind === 'constant' && one.value === undefined ? fallback() : one));
}

export function spreadItems(run: Run, nodes: readonly Node[], scope: Scope): { items: Value[]; open: boolean } {
  let open = false;
  const items = nodes.flatMap((node) => {
    if (node.type !== 'spread') return [evaluate(run, node, scope)];
    const value = evaluate(run, node.of, scope);
    open ||= value.kind !== 'list' || value.open;
    return value.kind === 'list' ? value.items : [derived([value])];
  });
  return { items, open };
}

function objectOf(run: Run, { entries }: NodeOf<'object'>, scope: Scope): Value {
  const result = object();
  for (const entry of entries) {
    const key = entry.key && evaluate(run, entry.key, scope);
    const value = evaluate(run, entry.value, scope);
    const name = literal(key);
    if (!key) merge(run.state, result, value);
    else if (name === undefined) setMember(run.state, result, key, value);
    else result.entries.set(name, { at: key.kind === 'constant' ? key.at : undefined, cell: [{ value, when: [] }] });
  }
  return result;
}

/** A status that the script's main function returns, and that nothing passes on. */
function noteDiscarded(run: Run, value: Value, node: Node): void {
  for (const { value: one, when } of run.state.flow.possible(value)) {
    if (one.kind !== 'constant' || one.value !== 2) continue;
    const point = run.state.flow.now(when);
    run.state.facts.exits.push({ at: placeIn(run, node), ...point, code: 2, how: 'written', lost: 'discarded' });
  }
}

function follow(run: Run, node: Node, scope: Scope): Value {
  const { flow } = run.state;
  const value = (part: Node | undefined): Value => (part ? evaluate(run, part, scope) : NOTHING);
  switch (node.type) {
    case 'constant':
      return constant(node.value, placeIn(run, node));
    case 'name':
      return variable(run, node, scope);
    case 'text':
      return concat(node.parts.map(value));
    case 'list': {
      const { items, open } = spreadItems(run, node.items, scope);
      return list(items, open);
    }
    case 'object':
      return objectOf(run, node, scope);
    case 'member':
      return get(run, value(node.owner), value(node.key), placeIn(run, node));
    case 'call':
      return callNode(run, node, scope);
    case 'not':
      return not(value(node.operand));
    case 'binary':
      return binary(run, node, scope);
    case 'if':
      return flow.branch(
        value(node.test),
        () => value(node.yes),
        () => value(node.no),
      );
    case 'function':
      return defineFunction(run, node, scope);
    case 'class':
      return defineClass(run, node, scope);
    case 'assign': {
      const given = value(node.value);
      if (flow.alive) assign(run, node.target, given, scope, node.declares);
      return given;
    }
    case 'block': {
      const inner = node.hasScope ? new Scope(scope, true) : scope;
      return node.body.reduce<Value>((_, statement) => evaluate(run, statement, inner), NOTHING);
    }
    case 'discard': {
      const dropped = value(node.of);
      if (flow.alive && /^(call|try)$/.test(node.of.type)) noteDiscarded(run, dropped, node.of);
      return NOTHING;
    }
    case 'loop':
      return runLoop(run, node, scope);
    case 'comprehension':
      return comprehension(run, node, scope);
    case 'breakable':
      return flow.within('loop', () => value(node.body));
    case 'try':
      return runTry(run, node, scope);
    case 'return':
      return flow.leave('function', value(node.value));
    case 'throw': {
      const error = node.value && value(node.value);
      return flow.alive ? raise(run, error, placeIn(run, node)) : NOTHING;
    }
    case 'break':
      return flow.leave('loop');
    case 'import':
      return run.library.import(node.source, placeIn(run, node), run);
    case 'outer':
      for (const name of node.names) scope.outerNames.add(name);
      return NOTHING;
    default:
      return derived((node.type === 'spread' ? [node.of] : node.inputs).map(value));
  }
}

export function evaluate(run: Run, node: Node, scope: Scope): Value {
  return run.state.step(() => follow(run, node, scope));
}
