// Functions, methods and classes.
import { setMember } from '../value-operations.ts';
import {
  type Call,
  constant,
  derived,
  fixedCell,
  list,
  literal,
  mapOptions,
  NOTHING,
  type ObjectValue,
  object,
  optionsOf,
  unknown,
  type Value,
} from '../values.ts';
import { assign, evaluate, get, placeIn, spreadItems, withDefault } from './evaluate.ts';
import type { Run } from './run-state.ts';
import { Scope } from './scope.ts';
import type { NodeOf } from './syntax-tree.ts';

function bindArguments(run: Run, node: NodeOf<'function'>, call: Call, scope: Scope): void {
  const hasSelf = node.takesSelf && (call.self || run.library.language !== 'python');
  const args = hasSelf ? [call.self ?? unknown(), ...call.args] : call.args;
  const missing = call.isOpen ? derived(call.args) : NOTHING;
  for (const [index, { target, initial, rest }] of node.parameters.entries()) {
    const byName = target.type === 'name' ? call.named.get(target.name) : undefined;
    const given = byName ?? args[index] ?? missing;
    const single = (): Value => (initial ? withDefault(given, () => evaluate(run, initial, scope)) : given);
    const value =
      rest === 'named' ? object(call.named, call.isOpen) : rest ? list(args.slice(index), call.isOpen) : single();
    assign(run, target, value, scope, true);
  }
}

export function defineFunction(run: Run, node: NodeOf<'function'>, outer: Scope): Value {
  const { state, unit } = run;
  const body = (call: Call): Value => {
    const scope = new Scope(outer);
    bindArguments(run, node, call, scope);
    evaluate(run, node.body, scope);
    return NOTHING;
  };
  return {
    kind: 'function',
    call(call) {
      const caller = run.unit;
      run.unit = unit;
      const value = state.unlessRecursive(node, () => state.flow.within('function', () => body(call)));
      run.unit = caller;
      return node.isGenerator ? derived(call.args) : value;
    },
  };
}

export function defineClass(run: Run, node: NodeOf<'class'>, outer: Scope): Value {
  const base = node.base && evaluate(run, node.base, outer);
  const scope = new Scope(outer);
  evaluate(run, node.body, scope);
  const entries = new Map([...scope.cells].map(([name, cell]) => [name.replace(/^\./, ''), { cell }]));
  // A method sees the module's names, not its class's.
  scope.cells.clear();
  const parent =
    base?.kind === 'object'
      ? base
      : base && { ...object([], true), className: base.kind === 'external' ? base.name : '' };
  return { kind: 'object', entries, open: true, parent, isClass: true, className: node.name };
}

const inherited = (owner: ObjectValue | undefined, name: string): boolean =>
  owner !== undefined && (owner.entries.has(name) || inherited(owner.parent, name));

function construct(run: Run, type: ObjectValue, call: Call): Value {
  const instance: ObjectValue = { ...object([], true), parent: type, message: call.args[0] };
  const initialiser = ['__init__', 'constructor'].find((name) => inherited(type, name));
  if (initialiser) apply(run, get(run, type, constant(initialiser), call.at), { ...call, self: instance });
  // As in a dataclass: the arguments fill the fields that the class lists.
  for (const [index, name] of initialiser ? [] : [...type.entries.keys()].entries()) {
    const given = call.named.get(name) ?? call.args[index] ?? (call.isOpen ? derived(call.args) : undefined);
    const isMethod = type.entries.get(name)?.cell[0]?.value.kind === 'function';
    if (given && !isMethod) instance.entries.set(name, { cell: fixedCell(given) });
  }
  return instance;
}

export function callWith(run: Run, callee: Value | undefined, args: Value[], { at }: Call): Value {
  return callee ? apply(run, callee, { args, named: new Map(), at }) : NOTHING;
}

/** A call into code that is not followed. It may change the lists that it gets, and call the functions. */
function unfollowed(run: Run, call: Call, self?: Value): Value {
  const inputs = [...(self ? [self] : []), ...call.args, ...call.named.values()];
  const results = inputs.flatMap((input) => {
    if (input.kind === 'external' && /^(stdin|stdout|(sys|process)\.exit)$/.test(input.name)) run.state.unknownCode();
    if (input.kind !== 'function') return [];
    const given = derived(inputs, 'present');
    return [run.state.flow.branch(unknown([], 'other'), () => callWith(run, input, [given, given, given], call))];
  });
  return derived([...inputs, ...results]);
}

function applyOne(run: Run, callee: Value, call: Call): Value {
  if (callee.kind === 'function') return callee.call(call);
  if (callee.kind === 'object' && callee.isClass) return construct(run, callee, call);
  const builtin = callee.kind === 'external' ? run.library.functions.get(callee.name) : undefined;
  if (builtin) return builtin(call, run);
  if (callee.kind === 'external' && /(Error|Exception)$/.test(callee.name))
    return { ...object([], true), className: callee.name, message: call.args[0] };
  // A name that the script never defined, or one from a package, can do anything.
  if (callee.kind !== 'constant' && !(callee.kind === 'external' && run.library.isStandard(callee.name)))
    run.state.unknownCode();
  return unfollowed(run, call, callee);
}

/** Does something with each value that a callee can have, as alternatives. */
function forEachOption(run: Run, value: Value, use: (one: Value) => Value): Value {
  const { flow } = run.state;
  const options = [...new Set(flow.possible(value).map((option) => option.value))];
  const next = ([first = NOTHING, ...rest]: Value[]): Value => {
    if (rest.length === 0) return use(first);
    const isFirst = optionsOf(value).some(({ when }) => when.length === 0)
      ? unknown([], 'other')
      : mapOptions(value, (one) => constant(one === first));
    return flow.branch(
      isFirst,
      () => use(first),
      () => next(rest),
    );
  };
  return next(options);
}

export function apply(run: Run, callee: Value, call: Call): Value {
  return forEachOption(run, callee, (one) => applyOne(run, one, call));
}

function callMethod(run: Run, self: Value, key: Value, call: Call): Value {
  const name = literal(key) ?? '';
  const { functions, methods } = run.library;
  const isOwn = self.kind === 'object' && (inherited(self, name) || !literal(key));
  if (isOwn) return apply(run, get(run, self, key, call.at), { ...call, self: self.isModule ? undefined : self });
  if (self.kind === 'external' && (functions.has(`${self.name}.${name}`) || !/^(then|finally)$/.test(name)))
    return apply(run, get(run, self, key, call.at), { ...call, self: self.path ? self : undefined });
  if (!literal(key) || (self.kind === 'object' && self.parent && !methods.has(name))) run.state.unknownCode();
  const result = methods.get(name)?.(self, call, run);
  if (!result && /^(update|setdefault|__setitem__)$/.test(name)) setMember(run.state, self, unknown(), unknown());
  return result ?? unfollowed(run, call, self);
}

export function callNode(run: Run, node: NodeOf<'call'>, scope: Scope): Value {
  const { callee } = node;
  const subject = evaluate(run, callee.type === 'member' ? callee.owner : callee, scope);
  const key = callee.type === 'member' ? evaluate(run, callee.key, scope) : undefined;
  const { items: args, open } = spreadItems(run, node.args, scope);
  const call: Call = { args, named: new Map(), isOpen: open, at: placeIn(run, node) };
  for (const { name, value } of node.named ?? []) {
    const given = evaluate(run, value, scope);
    if (name) call.named.set(name, given);
    else if (given.kind !== 'object' || given.open) call.isOpen = true;
    if (!name && given.kind === 'object')
      for (const [entry, { cell }] of given.entries) call.named.set(entry, run.state.flow.read(cell, NOTHING));
  }
  if (!run.state.flow.alive) return NOTHING;
  if (!key) return apply(run, subject, call);
  const hasEffects =
    call.args.some(({ kind }) => kind === 'function') ||
    optionsOf(subject).some(
      ({ value }) => value.kind === 'external' || (value.kind === 'object' && inherited(value, literal(key) ?? '')),
    );
  if (/^(then|finally)$/.test(literal(key) ?? '')) return callMethod(run, subject, key, call);
  const method = (self: Value): Value => callMethod(run, self, key, call);
  if (!hasEffects) return mapOptions(run.state.flow.narrowed(subject), method);
  return optionsOf(subject).length > MOST_RECEIVERS
    ? method(run.state.unknownCode())
    : forEachOption(run, subject, method);
}

const MOST_RECEIVERS = 20;
