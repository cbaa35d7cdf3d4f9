// Reads a jq filter into the shared syntax tree. The input `.` is a variable, and each function is a method of it.
import { at, type Node, type Program, type Range, type Shape } from './syntax-tree.ts';

const TOKEN = /(?:\s|#.*)*(\.?[A-Za-z_]\w*|[$@]\w+|\d+(?:\.\d+)?|\.\.|\/\/=?|[|+*/%=!<>-]=|\S|$)/y;

/** By precedence, lowest first. */
const LEVELS = [
  /^\|$/,
  /^,$/,
  /^\/\/$/,
  /^([|+*/%-]?=|\/\/=)$/,
  /^or$/,
  /^and$/,
  /^([=!]=|[<>]=?)$/,
  /^[+-]$/,
  /^[*/%]$/,
];
const BELOW_COMMA = 2;
const CONSTANTS: Record<string, boolean | null> = { true: true, false: false, null: null };

class NotUnderstood extends Error {}
/** A syntax error in every version of jq. */
class Malformed extends Error {}

class JqReader {
  private token = '';
  private range: Range = { from: 0, to: 0 };

  constructor(private readonly text: string) {
    this.take();
  }

  /** Gives the place of the current token, and moves on. */
  private take(expected?: string): Range {
    if (this.token === "'") throw new Malformed('jq has no single quotes');
    if (expected !== undefined && this.token !== expected)
      throw /^[)\]}]?$/.test(this.token)
        ? new Malformed('the jq filter leaves something open, or closes it twice')
        : new NotUnderstood();
    const { range } = this;
    TOKEN.lastIndex = range.to;
    this.token = TOKEN.exec(this.text)?.[1] ?? '';
    this.range = { from: TOKEN.lastIndex - this.token.length, to: TOKEN.lastIndex };
    return range;
  }

  private accept(token: string): boolean {
    return this.token === token && Boolean(this.take());
  }

  until(closing: string): Node {
    const node = this.level(0);
    this.take(closing);
    return node;
  }

  private level(depth: number): Node {
    const operators = LEVELS[depth];
    if (!operators) return this.postfix();
    let left = this.level(depth + 1);
    while (operators.test(this.token)) {
      const operator = this.token;
      const place = this.take();
      left = combine(place, operator, left, this.level(depth === 0 ? 0 : depth + 1));
    }
    return left;
  }

  private postfix(): Node {
    let node = this.term();
    for (;;) {
      const { token, range } = this;
      if (/^\.\w/.test(token))
        node = at(range, {
          type: 'member',
          owner: node,
          key: at(this.take(), { type: 'constant', value: token.slice(1) }),
        });
      else if (this.accept('[')) node = this.index(node, range);
      else if (this.accept('.'))
        node = this.token === '"' ? at(range, { type: 'member', owner: node, key: this.string() }) : node;
      else if (this.accept('as')) return this.binding(node);
      else if (!this.accept('?')) return node;
    }
  }

  private index(owner: Node, range: Range): Node {
    if (this.accept(']')) return at(range, { type: 'call', callee: method(range, '[]', owner), args: [] });
    const key = this.token === ':' ? undefined : this.level(0);
    if (key && this.accept(']')) return at(range, { type: 'member', owner, key });
    this.take(':');
    if (!this.accept(']')) this.until(']');
    return at(range, { type: 'opaque', inputs: [owner] });
  }

  private binding(value: Node): Node {
    const target = this.term();
    const range = this.take('|');
    return at(range, {
      type: 'block',
      body: [at(range, { type: 'assign', target, value, declares: true }), this.level(0)],
    });
  }

  private term(): Node {
    const { token, range } = this;
    const made = (shape: Shape): Node => at(range, shape);
    if (token === '"') return this.string();
    if (/^\.(?!\.)/.test(token)) return input(range);
    this.take();
    if (token === '(') return this.until(')');
    if (token === '[') return made({ type: 'opaque', inputs: this.accept(']') ? [] : [this.until(']')] });
    if (token === '{') return this.object(range);
    if (token === 'if') return this.conditional(range);
    if (token === 'try') return this.attempt();
    if (token === '-') return made({ type: 'opaque', inputs: [this.postfix()] });
    if (token === '..') return made({ type: 'opaque', inputs: [input(range)] });
    if (/^\d/.test(token)) return made({ type: 'constant', value: Number(token) });
    if (Object.hasOwn(CONSTANTS, token)) return made({ type: 'constant', value: CONSTANTS[token] });
    if (/^(\$\w+|env)$/.test(token)) return made({ type: 'name', name: token });
    if (!/^@?\w+$/.test(token) || /^(def|reduce|foreach|label|import)$/.test(token)) throw new NotUnderstood();
    const args = token.startsWith('@') && this.token === '"' ? [this.string()] : [];
    if (this.accept('(')) {
      do args.push(this.level(0));
      while (this.accept(';'));
      this.take(')');
    }
    // The argument of these sees each item as its input, not the input of the call.
    const seesItems = /^(any|all|map|map_values|with_entries|walk|g?sub|\w+_by)$/.test(token);
    return made({ type: 'call', callee: method(range, token, input(range)), args: seesItems ? [] : args });
  }

  private attempt(): Node {
    const body = this.postfix();
    if (this.accept('catch')) this.postfix();
    return body;
  }

  private conditional(range: Range): Node {
    const test = this.until('then');
    const yes = this.level(0);
    if (this.accept('elif')) return at(range, { type: 'if', test, yes, no: this.conditional(range) });
    const no = this.accept('else') ? this.level(0) : input(range);
    this.take('end');
    return at(range, { type: 'if', test, yes, no });
  }

  private object(range: Range): Node {
    const entries: { key: Node; value: Node }[] = [];
    while (!this.accept('}')) {
      const { token } = this;
      const key = /^["(]$/.test(token)
        ? this.term()
        : at(this.take(), { type: 'constant', value: token.replace('$', '') });
      const implied = at(
        key,
        token.startsWith('$') ? { type: 'name', name: token } : { type: 'member', owner: input(key), key },
      );
      entries.push({ key, value: this.accept(':') ? this.level(BELOW_COMMA) : implied });
      if (this.token !== '}') this.take(',');
    }
    return at(range, { type: 'object', entries });
  }

  private string(): Node {
    const { from } = this.range;
    const parts: Node[] = [];
    for (;;) {
      const [whole, written, end] = /^((?:[^"\\]|\\[^(])*)("|\\\()/.exec(this.text.slice(this.range.to)) ?? [];
      if (!whole) throw new NotUnderstood();
      const to = this.range.to + whole.length;
      parts.push({ type: 'constant', value: JSON.parse(`"${written?.replace(/\n/g, '\\n')}"`), from, to });
      this.range = { from, to };
      this.take();
      if (end === '"') return parts.length > 1 ? { type: 'text', parts, from, to } : (parts[0] as Node);
      parts.push(this.level(0));
      if (this.token !== ')') throw new NotUnderstood();
    }
  }
}

const input = (range: Range): Node => at(range, { type: 'name', name: '.' });
const method = (range: Range, value: string, owner: Node): Node =>
  at(range, { type: 'member', owner, key: at(range, { type: 'constant', value }) });

function combine(range: Range, operator: string, left: Node, right: Node): Node {
  if (operator === '!=') return at(range, { type: 'not', operand: combine(range, '==', left, right) });
  if (operator === ',') return at(range, { type: 'opaque', inputs: [left, right] });
  if (LEVELS[3]?.test(operator)) return at(range, { type: 'opaque', inputs: [input(range)] });
  return at(range, { type: 'binary', operator: operator === '//' ? 'or' : operator, left, right });
}

/** With neither a tree nor an error, the filter uses more of jq than this reads. */
export function parseJq(text: string): Program {
  try {
    return { tree: new JqReader(text).until('') };
  } catch (error) {
    if (error instanceof Malformed)
      return { error: { from: 0, to: text.length, problem: error.message, certain: false } };
    if (error instanceof NotUnderstood || error instanceof SyntaxError) return {};
    throw error;
  }
}
