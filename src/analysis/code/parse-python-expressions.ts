// Reads Python's expressions into the shared syntax tree.

import type { parser } from '@lezer/python';
import { unescaped } from '../backslash-escapes.ts';
import { at, type Node, type NodeOf, namesIn, type Parameter } from './syntax-tree.ts';

export type Syntax = ReturnType<typeof parser.parse>['topNode'];

export function partsOf(node: Syntax): Syntax[] {
  const parts: Syntax[] = [];
  for (let part = node.firstChild; part; part = part.nextSibling) if (part.name !== 'Comment') parts.push(part);
  return parts;
}

/** Splits a list at its separators. A trailing separator adds no empty part. */
export function splitAt(parts: Syntax[], separator: string): Syntax[][] {
  const runs: Syntax[][] = [[]];
  for (const part of parts) {
    if (part.name === separator) runs.push([]);
    else runs.at(-1)?.push(part);
  }
  return runs.at(-1)?.length ? runs : runs.slice(0, -1);
}

export class PythonExpressions {
  readonly bound = new Set<string>();

  constructor(private readonly text: string) {}

  protected textOf({ from, to }: Syntax): string {
    return this.text.slice(from, to);
  }

  /** Expressions with commas between them, as one value. */
  protected tuple(node: Syntax, parts: Syntax[]): Node {
    return parts.length === 1 ? this.expression(parts[0]) : at(node, { type: 'list', items: this.items(parts) });
  }

  private items(parts: Syntax[]): Node[] {
    return splitAt(parts, ',').map(([first, second]) =>
      second ? at(second, { type: 'spread', of: this.expression(second) }) : this.expression(first),
    );
  }

  protected expression(node: Syntax | undefined): Node {
    if (!node) return { type: 'opaque', inputs: [], from: 0, to: 0 };
    const parts = partsOf(node);
    const inside = parts.slice(1, -1);
    switch (node.name) {
      case 'VariableName':
        return at(node, { type: 'name', name: this.textOf(node) });
      case 'Number':
        return at(node, { type: 'constant', value: Number(this.textOf(node).replaceAll('_', '')) });
      case 'Boolean':
      case 'None':
        return at(node, { type: 'constant', value: node.name === 'None' ? null : this.textOf(node) === 'True' });
      case 'String':
      case 'FormatString':
        return this.string(node);
      case 'ContinuedString':
        return at(node, { type: 'text', parts: parts.map((part) => this.string(part)) });
      case 'ParenthesizedExpression':
      case 'AwaitExpression':
        return this.expression(parts[1]);
      case 'TupleExpression':
      case 'ArrayExpression':
      case 'SetExpression':
        return at(node, { type: 'list', items: this.items(inside) });
      case 'DictionaryExpression': {
        const entries = splitAt(inside, ',').map(([first, second, third]) =>
          third ? { key: this.expression(first), value: this.expression(third) } : { value: this.expression(second) },
        );
        return at(node, { type: 'object', entries });
      }
      case 'ComprehensionExpression':
      case 'ArrayComprehensionExpression':
      case 'SetComprehensionExpression':
        return this.comprehension(node, inside);
      case 'DictionaryComprehensionExpression':
        return at(node, { type: 'opaque', inputs: [this.comprehension(node, inside.slice(2))] });
      case 'MemberExpression':
        return this.member(node, parts);
      case 'CallExpression':
        return this.call(node, this.expression(parts[0]), parts[1] as Syntax);
      case 'UnaryExpression':
        return this.unary(node, this.textOf(parts[0] as Syntax), this.expression(parts[1]));
      case 'BinaryExpression':
        return this.binary(node, inside.map((part) => this.textOf(part)).join(' '), parts);
      case 'ConditionalExpression': {
        const [yes, test, no] = [0, 2, 4].map((index) => this.expression(parts[index])) as [Node, Node, Node];
        return at(node, { type: 'if', test, yes, no });
      }
      case 'NamedExpression':
        return this.walrus(node, parts);
      case 'LambdaExpression': {
        const body = at(node, { type: 'return', value: this.expression(parts.at(-1)) });
        return at(node, { type: 'function', parameters: this.parameters(node.getChild('ParamList')), body });
      }
      default:
        return at(node, {
          type: 'opaque',
          inputs: node.getChildren('Expression').map((part) => this.expression(part)),
        });
    }
  }

  private walrus(node: Syntax, [name, , value]: Syntax[]): Node {
    this.bound.add(this.textOf(name as Syntax));
    return at(node, { type: 'assign', target: this.expression(name), value: this.expression(value) });
  }

  private string(node: Syntax): Node {
    const [opening = '', prefix = '', quotes = ''] = /^(\w*)("""|'''|"|')/.exec(this.textOf(node)) ?? [];
    const piece = (from: number, to: number): Node => {
      const written = this.text.slice(from, to);
      const raw = node.name === 'FormatString' ? written.replace(/([{}])\1/g, '$1') : written;
      const value = /r/i.test(prefix) ? raw : unescaped(raw, '"\'\n');
      return at(node, { type: 'constant', value });
    };
    const parts: Node[] = [];
    let from = node.from + opening.length;
    for (const hole of node.getChildren('FormatReplacement')) {
      parts.push(piece(from, hole.from), this.expression(partsOf(hole)[1]));
      from = hole.to;
    }
    const last = piece(from, node.to - quotes.length);
    return parts.length > 0 ? at(node, { type: 'text', parts: [...parts, last] }) : last;
  }

  private member(node: Syntax, [first, second, name]: Syntax[]): Node {
    const owner = this.expression(first);
    if (name) return at(node, { type: 'member', owner, key: at(name, { type: 'constant', value: this.textOf(name) }) });
    const inside = partsOf(second as Syntax).slice(1, -1);
    if (inside[0]?.name === 'Slice') return at(node, { type: 'opaque', inputs: [owner] });
    return at(node, { type: 'member', owner, key: this.tuple(node, inside) });
  }

  protected call(node: Syntax, callee: Node, list: Syntax): Node {
    const inside = partsOf(list).slice(1, -1);
    const call: NodeOf<'call'> = { type: 'call', callee, args: [], named: [], from: node.from, to: node.to };
    if (inside[1]?.name === 'for') return { ...call, args: [this.comprehension(list, inside)] };
    for (const argument of splitAt(inside, ',')) {
      const [first, second, third] = argument as [Syntax, Syntax?, Syntax?];
      if (first.name === '**') call.named?.push({ value: this.expression(second) });
      else if (second?.name !== 'AssignOp') call.args.push(...this.items(argument.slice(0, 2)));
      else if (this.textOf(second) === ':=') call.args.push(this.walrus(first, argument));
      else call.named?.push({ name: this.textOf(first), value: this.expression(third) });
    }
    return call;
  }

  private unary(node: Syntax, operator: string, operand: Node): Node {
    if (operator === '-' && operand.type === 'constant')
      return at(node, { type: 'constant', value: -Number(operand.value) });
    if (operator !== 'not') return at(node, { type: 'opaque', inputs: [operand] });
    // The grammar reads `not a and b` as `not (a and b)`.
    const isMisread =
      operand.type === 'binary' && /^(and|or)$/.test(operand.operator) && !this.isBracketed(node, operand);
    return isMisread ? { ...operand, left: this.unary(node, 'not', operand.left) } : at(node, { type: 'not', operand });
  }

  private isBracketed(outer: Syntax, inner: Node): boolean {
    const innermost = outer.resolveInner(inner.from, 1);
    for (let node: Syntax | null = innermost; node && node.from > outer.from; node = node.parent)
      if (node.name === 'ParenthesizedExpression' && node.to > inner.to) return true;
    return false;
  }

  private binary(node: Syntax, written: string, parts: Syntax[]): Node {
    const [left, right] = [this.expression(parts[0]), this.expression(parts.at(-1))];
    const isChained = /^[<>]/.test(written) && parts[0]?.name === 'BinaryExpression' && parts[0].getChild('CompareOp');
    if (isChained) return at(node, { type: 'opaque', inputs: [left, right] });
    const operator = /^(!=|is)/.test(written) ? '==' : written === '|' ? '+' : written.replace('not ', '');
    const binary = at(node, { type: 'binary', operator, left, right });
    return /!=|not/.test(written) ? at(node, { type: 'not', operand: binary }) : binary;
  }

  private comprehension(node: Syntax, parts: Syntax[]): Node {
    const [first = [], ...clauses] = splitAt(
      parts.filter(({ name }) => name !== 'async'),
      'for',
    );
    return clauses.reduceRight(
      (item, clause) => {
        const [names = [], [source, ...filters] = []] = splitAt(clause, 'in');
        const target = this.tuple(node, names);
        for (const name of namesIn(target)) this.bound.add(name);
        const test = filters[1] && this.expression(filters[1]);
        return at(node, { type: 'comprehension', target, over: this.expression(source), test, item });
      },
      this.expression(first.at(-1)),
    );
  }

  protected parameters(list: Syntax | null): Parameter[] {
    const parts = list ? partsOf(list).filter(({ name }) => !/^([()]|TypeDef)$/.test(name)) : [];
    return splitAt(parts, ',').flatMap((parameter) => {
      const name = parameter.find((part) => part.name === 'VariableName');
      if (!name) return [];
      this.bound.add(this.textOf(name));
      const rest = ({ '*': 'positional', '**': 'named' } as const)[parameter[0]?.name ?? ''];
      return [{ target: this.expression(name), initial: parameter[2] && this.expression(parameter[2]), rest }];
    });
  }
}
