import { isAbsolute, join } from 'node:path';
import { compareOrder, contains, equals, isOrdering, merge } from '../value-operations.ts';
import {
  concat,
  constant,
  derived,
  LONGEST_TEXT,
  list,
  literal,
  mapOptions,
  NOTHING,
  object,
  tagsOf,
  type Value,
} from '../values.ts';
import { evaluate, placeIn } from './evaluate.ts';
import type { Run } from './run-state.ts';
import { Scope } from './scope.ts';
import type { NodeOf } from './syntax-tree.ts';

/** Fills the holes of a template, such as `%s` or `{name}`. The one group of `holes` is a name, a number or empty. */
export function filled(
  template: Value,
  holes: RegExp,
  values: readonly Value[],
  named?: ReadonlyMap<string, Value>,
): Value {
  if (template.kind !== 'constant') return derived([template, ...values]);
  const parts = String(template.value).split(holes);
  const piece = (part: string = '', index: number): Value => {
    if (index % 2 === 0) return constant(part, template.at);
    return named?.get(part) ?? values[part ? Number(part) : (index - 1) / 2] ?? derived(values);
  };
  return concat(parts.map(piece));
}

export function repeated(text: Value, times: Value): Value {
  const [piece, count] = [text.kind === 'constant' && text.value, Number(literal(times))];
  const isModest = typeof piece === 'string' && count >= 0 && piece.length * count < LONGEST_TEXT;
  return isModest ? constant(piece.repeat(count)) : derived([text, times]);
}

const isNumber = (value: Value): value is Value & { value: number } =>
  value.kind === 'constant' && typeof value.value === 'number';

function add(run: Run, left: Value, right: Value): Value {
  if (left.kind === 'object') return merge(run.state, merge(run.state, object(), left), right);
  if (left.kind === 'list') {
    const items = [...left.items, ...(right.kind === 'list' ? right.items : [derived([right])])];
    return { ...list(items, true), from: [...tagsOf(left), ...tagsOf(right)] } as Value;
  }
  const isText = (value: Value): boolean =>
    value.kind === 'text' || value.kind === 'json' || (value.kind === 'constant' && typeof value.value === 'string');
  return isText(left) || isText(right) ? concat([left, right]) : derived([left, right]);
}

function otherwise(run: Run, left: Value, right: () => Value, onlyIfAbsent: boolean): Value {
  const { state } = run;
  const isThere = onlyIfAbsent
    ? mapOptions(left, (one) => (one.kind === 'constant' ? constant(one.value != null) : one))
    : left;
  let fallback = NOTHING as Value;
  const kept = (): Value => state.flow.narrowed(left, onlyIfAbsent ? undefined : true);
  const result = state.flow.branch(isThere, kept, () => {
    fallback = right();
    return fallback;
  });
  state.noteAlternatives(left, fallback);
  // `data.tool_input or {}` is that field for every purpose here, and forking on it would only multiply the paths.
  const isEmpty =
    fallback.kind === 'object' ? fallback.entries.size === 0 : fallback.kind === 'constant' && !fallback.value;
  return left.kind === 'field' && isEmpty ? left : result;
}

export function binary(run: Run, node: NodeOf<'binary'>, scope: Scope): Value {
  const { state } = run;
  const { operator } = node;
  const left = evaluate(run, node.left, scope);
  const later = (): Value => evaluate(run, node.right, scope);
  if (operator === 'and') return state.flow.branch(left, later, () => constant(false));
  if (operator === 'or' || operator === '??') return otherwise(run, left, later, operator === '??');
  if (operator === '|') {
    const inner = new Scope(scope);
    inner.declare('.', left);
    return evaluate(run, node.right, inner);
  }
  const right = later();
  const at = placeIn(run, node);
  const isFlag = left.kind === 'field' && left.path.join() === 'stop_hook_active';
  if (
    isFlag &&
    right.kind === 'constant' &&
    typeof right.value === 'string' &&
    !/\b(str|String|tostring)\b/.test(at.in.text)
  )
    return state.noteComparison(left, right, at, 'typed');
  if (operator === '==') return equals(state, left, right, at);
  if (operator === 'in') return contains(state, right, left, at);
  if (isOrdering(operator)) return compareOrder(operator, left, right);
  if (operator === '+') return mapOptions(left, (one) => add(run, one, right));
  if (operator === '|=')
    return mapOptions(left, (one) => (one.kind === 'object' ? merge(state, one, right) : add(run, one, right)));
  if (operator === '*' && isNumber(left) && isNumber(right)) return constant(left.value * right.value);
  if (operator === '*') return repeated(left, right);
  if (operator === '%' && left.kind === 'constant' && typeof left.value === 'string')
    return filled(left, /%(?:\((\w+)\))?[-\d.]*[a-z]/, right.kind === 'list' ? right.items : [right]);
  const [folder, name] = [literal(left), literal(right)];
  if (operator === '/' && folder && name && isAbsolute(folder)) return constant(join(folder, name));
  return derived([left, right]);
}
