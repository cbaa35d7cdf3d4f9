// The one syntax tree that Python, JavaScript and jq are read into. It keeps only what decides a hook's answer.
import type { WrittenRefusal } from '../facts.ts';
import type { Primitive } from '../values.ts';

export interface Range {
  from: number;
  to: number;
}

export interface Parameter {
  target: Node;
  initial?: Node;
  /** Takes the remaining positional or named arguments. */
  rest?: 'positional' | 'named';
}

export interface Catch {
  /** The names of the errors that it takes; none for all. */
  types: string[];
  target?: Node;
  body: Node;
}

export type Shape =
  | { type: 'constant'; value: Primitive }
  | { type: 'name'; name: string }
  | { type: 'text'; parts: Node[] }
  | { type: 'list'; items: Node[] }
  /** An entry without a key is spread. As a target, `initial` is the default of what it takes out. */
  | { type: 'object'; entries: { key?: Node; value: Node; initial?: Node }[] }
  | { type: 'spread'; of: Node }
  | { type: 'member'; owner: Node; key: Node }
  /** A named argument without a name is spread. */
  | { type: 'call'; callee: Node; args: Node[]; named?: { name?: string; value: Node }[] }
  | { type: 'not'; operand: Node }
  /** `and`, `or`, `??`, `==`, `in`, `+`, `%`, `/` and the orderings are followed; `|` is jq's pipe. */
  | { type: 'binary'; operator: string; left: Node; right: Node }
  | { type: 'if'; test: Node; yes: Node; no?: Node }
  | { type: 'function'; parameters: Parameter[]; body: Node; takesSelf?: boolean; isGenerator?: boolean }
  | { type: 'class'; name: string; base?: Node; body: Node }
  | { type: 'assign'; target: Node; value: Node; declares?: boolean }
  /** Gives the value of its last node. */
  | { type: 'block'; body: Node[]; hasScope?: boolean }
  /** A statement that drops its value. */
  | { type: 'discard'; of: Node }
  | { type: 'loop'; target?: Node; over?: Node; test?: Node; body: Node; otherwise?: Node }
  | { type: 'comprehension'; target: Node; over: Node; test?: Node; item: Node }
  /** What `break` ends, without repeating: a switch. */
  | { type: 'breakable'; body: Node }
  | { type: 'try'; body: Node; catches: Catch[]; otherwise?: Node; always?: Node }
  | { type: 'return'; value?: Node }
  | { type: 'throw'; value?: Node }
  | { type: 'break' }
  | { type: 'import'; source: string }
  | { type: 'outer'; names: string[] }
  /** Something worked out from its inputs, in a way that is not followed. */
  | { type: 'opaque'; inputs: Node[] };

export type Node = Shape & Range;
export type NodeOf<Type extends Shape['type']> = Extract<Node, { type: Type }>;

export interface Program {
  /** Absent when the text does not parse. */
  tree?: Node;
  error?: Range & { problem: string; certain: boolean };
  /** Every name that is bound anywhere. Absent where names can also come from elsewhere, as with `import *`. */
  bound?: ReadonlySet<string>;
  /** Whether code follows that was not read. */
  goesOn?: true;
  /** The first `import`, `export` or top-level `await`. */
  moduleSyntax?: Range;
}

/** A node with the source range of another. */
export const at = ({ from, to }: Range, shape: Shape): Node => ({ ...shape, from, to });

function childrenOf(value: unknown): Node[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.values(value).flatMap((part) => (part?.type && 'from' in part ? [part] : childrenOf(part)));
}

export function namesIn(target: Node | undefined): string[] {
  if (target?.type === 'name') return [target.name];
  return !target || target.type === 'member' ? [] : childrenOf(target).flatMap(namesIn);
}

const DECISION_KEY = /^(permissionDecision|decision|behavior)$/;

function refusalIn(node: Node): WrittenRefusal['how'] | undefined {
  const constantOf = (part?: Node): unknown => (part?.type === 'constant' ? part.value : undefined);
  if (node.type === 'object') {
    const refuses = ({ key, value }: (typeof node.entries)[number]): boolean =>
      DECISION_KEY.test(String(constantOf(key))) && /^(deny|block|ask)$/.test(String(constantOf(value)));
    return node.entries.some(refuses) ? 'answer' : undefined;
  }
  if (node.type !== 'call' || constantOf(node.args[0]) !== 2) return undefined;
  const name = node.callee.type === 'member' ? constantOf(node.callee.key) : namesIn(node.callee)[0];
  return /^(_?exit|SystemExit)$/.test(String(name)) ? 'exit' : undefined;
}

const refusals = new WeakMap<Node, (Range & Pick<WrittenRefusal, 'how'>)[]>();

export function refusalsWrittenIn(tree: Node): (Range & Pick<WrittenRefusal, 'how'>)[] {
  const found = refusals.get(tree) ?? [];
  const pending = refusals.has(tree) ? [] : [tree];
  refusals.set(tree, found);
  for (const node of pending) {
    const how = refusalIn(node);
    if (how) found.push({ from: node.from, to: node.to, how });
    for (const child of childrenOf(node)) pending.push(child);
  }
  return found;
}

const assigned = new WeakMap<Node, string[]>();

/** The variables that a piece of code assigns to, without declaring them. */
export function assignedIn(node: Node): string[] {
  if (!assigned.has(node)) {
    const own = node.type === 'assign' && !node.declares ? namesIn(node.target) : [];
    assigned.set(node, [...own, ...childrenOf(node).flatMap(assignedIn)]);
  }
  return assigned.get(node) as string[];
}
