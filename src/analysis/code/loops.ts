// A loop is followed once, with its variable standing for every item.
import { anyOf, constant, derived, mapOptions, NOTHING, tagsOf, unique, unknown, type Value } from '../values.ts';
import { assign, evaluate, placeIn } from './evaluate.ts';
import type { Run } from './run-state.ts';
import { Scope } from './scope.ts';
import { readStream } from './streams.ts';
import { assignedIn, type NodeOf } from './syntax-tree.ts';

/** A value that stands for any item of a collection. */
export function itemOf(collection: Value): Value {
  return mapOptions(collection, (one) => {
    if (one.kind === 'list')
      return anyOf(one.open || one.items.length === 0 ? [...one.items, derived([one])] : one.items);
    if (one.kind === 'object' && !one.open && one.entries.size > 0)
      return anyOf([...one.entries.keys()].map((key) => constant(key)));
    return derived([one], 'present');
  });
}

const isStdin = (value: Value): boolean => value.kind === 'external' && value.name === 'stdin';

function isEntered(collection: Value): Value {
  if (isStdin(collection) || (collection.kind === 'list' && !collection.open && collection.items.length > 0))
    return constant(true);
  return derived([collection], collection.kind === 'list' && collection.from.length > 0 ? undefined : 'other');
}

export function runLoop(run: Run, node: NodeOf<'loop'>, scope: Scope): Value {
  const { flow } = run.state;
  const isPython = run.library.language === 'python';
  const over = node.over && evaluate(run, node.over, scope);
  // An earlier iteration may have changed these variables. Text that is only appended to keeps its value.
  for (const name of assignedIn(node.body)) {
    const cell = scope.find(name);
    const before = cell && flow.read(cell, unknown());
    if (cell && before?.kind === 'constant' && before.value !== '' && node.test) flow.write(cell, unknown([], 'other'));
  }
  const inner = isPython ? scope : new Scope(scope, true);
  return flow.within('loop', () => {
    const enters = over ? isEntered(over) : node.test ? evaluate(run, node.test, scope) : constant(true);
    flow.branch(enters, () => {
      const item = over && (isStdin(over) ? readStream(run, placeIn(run, node.over ?? node)) : itemOf(over));
      if (node.target && item) assign(run, node.target, item, inner, !isPython);
      // An iteration that ends the script says nothing about the other items, so what follows the loop stays reachable.
      const isOneOfMany = item?.kind === 'either';
      return flow.branch(isOneOfMany ? unknown([], 'other') : constant(true), () => evaluate(run, node.body, inner));
    });
    if (node.otherwise) evaluate(run, node.otherwise, scope);
    return NOTHING;
  });
}

/** A list that holds some of the values that `item` gives. */
export function selection(run: Run, over: Value, test: () => Value, item: () => Value): Value {
  const { flow } = run.state;
  const items: Value[] = [];
  const from = [...tagsOf(over)];
  flow.branch(unknown([], 'other'), () => {
    const passes = test();
    from.push(...flow.tagsDeciding(passes));
    return flow.branch(passes, () => {
      const value = item();
      from.push(...flow.tagsDeciding(value));
      items.push(value);
      return NOTHING;
    });
  });
  return { kind: 'list', items, open: true, from: unique(from) };
}

export function comprehension(run: Run, node: NodeOf<'comprehension'>, scope: Scope): Value {
  const over = evaluate(run, node.over, scope);
  const inner = new Scope(scope, true);
  assign(run, node.target, isStdin(over) ? readStream(run, placeIn(run, node)) : itemOf(over), inner, true);
  const test = (): Value => (node.test ? evaluate(run, node.test, inner) : constant(true));
  return selection(run, over, test, () => evaluate(run, node.item, inner));
}
