// Reads Python's statements into the shared syntax tree.

import type { parser } from '@lezer/python';
import { loadParser } from '../../support/parsers.ts';
import { PythonExpressions, partsOf, type Syntax, splitAt } from './parse-python-expressions.ts';
import { at, type Catch, type Node, namesIn, type Program } from './syntax-tree.ts';

class PythonReader extends PythonExpressions {
  hasStarImport = false;

  block(node: Syntax): Node {
    const body = partsOf(node).filter(({ name }) => /^[A-Z]/.test(name));
    return at(node, { type: 'block', body: body.map((statement) => this.statement(statement)) });
  }

  private bind(node: Syntax, target: Node, value: Node): Node {
    for (const name of namesIn(target)) this.bound.add(name);
    return at(node, { type: 'assign', target, value });
  }

  private statement(node: Syntax): Node {
    const parts = partsOf(node);
    const rest = parts.slice(1);
    switch (node.name) {
      case 'StatementGroup':
        return this.block(node);
      case 'ExpressionStatement':
        return at(node, { type: 'discard', of: this.tuple(node, parts) });
      case 'AssignStatement': {
        const sides = splitAt(
          parts.filter(({ name }) => name !== 'TypeDef'),
          'AssignOp',
        );
        const value = sides.length > 1 ? this.tuple(node, sides.pop() ?? []) : at(node, { type: 'opaque', inputs: [] });
        return sides.reduceRight((right, side) => this.bind(node, this.tuple(node, side), right), value);
      }
      case 'UpdateStatement': {
        const [left, right] = splitAt(parts, 'UpdateOp').map((side) => this.tuple(node, side)) as [Node, Node];
        const operator = this.textOf(node.getChild('UpdateOp') as Syntax).slice(0, -1);
        const value = at(node, { type: 'binary', operator: operator === '|' ? '|=' : operator, left, right });
        return this.bind(node, left, value);
      }
      case 'ReturnStatement':
        return at(node, { type: 'return', value: rest.length > 0 ? this.tuple(node, rest) : undefined });
      case 'RaiseStatement':
        return at(node, { type: 'throw', value: rest[0] && this.expression(rest[0]) });
      case 'AssertStatement': {
        const error = at(node, { type: 'name', name: 'AssertionError' });
        const value = at(node, {
          type: 'call',
          callee: error,
          args: rest.slice(2).map((part) => this.expression(part)),
        });
        const test = at(node, { type: 'not', operand: this.expression(rest[0]) });
        return at(node, { type: 'if', test, yes: at(node, { type: 'throw', value }) });
      }
      case 'DeleteStatement': {
        const value = at(node, { type: 'constant', value: undefined });
        const body = splitAt(rest, ',').map(([target]) =>
          at(node, { type: 'assign', target: this.expression(target), value }),
        );
        return at(node, { type: 'block', body });
      }
      case 'BreakStatement':
      case 'ContinueStatement':
        return at(node, { type: 'break' });
      case 'ScopeStatement':
        return at(node, { type: 'outer', names: node.getChildren('VariableName').map((name) => this.textOf(name)) });
      case 'ImportStatement':
        return this.imports(node);
      case 'YieldStatement':
        return at(node, { type: 'opaque', inputs: rest.map((part) => this.expression(part)) });
      default:
        return this.compound(node, parts);
    }
  }

  private compound(node: Syntax, parts: Syntax[]): Node {
    const [body, otherwise] = node.getChildren('Body').map((part) => () => this.block(part)) as [
      () => Node,
      (() => Node)?,
    ];
    const head = parts.slice(
      parts[0]?.name === 'async' ? 2 : 1,
      parts.findIndex(({ name }) => name === 'Body'),
    );
    switch (node.name) {
      case 'IfStatement':
        return this.conditional(node, parts);
      case 'WhileStatement':
        return at(node, { type: 'loop', test: this.expression(head[0]), body: body(), otherwise: otherwise?.() });
      case 'ForStatement': {
        const [target, over] = splitAt(head, 'in').map((side) => this.tuple(node, side)) as [Node, Node];
        for (const name of namesIn(target)) this.bound.add(name);
        return at(node, { type: 'loop', target, over, body: body(), otherwise: otherwise?.() });
      }
      case 'WithStatement':
        return this.withStatement(node, head, body());
      case 'TryStatement':
        return this.tryStatement(node, parts);
      case 'MatchStatement':
        return this.match(node, this.expression(parts[1]));
      case 'FunctionDefinition': {
        const parameters = this.parameters(node.getChild('ParamList'));
        const takesSelf = /^(self|cls)$/.test(namesIn(parameters[0]?.target)[0] ?? '');
        const isGenerator = /^\s*yield\b/m.test(this.textOf(node));
        const value = at(node, { type: 'function', parameters, body: body(), takesSelf, isGenerator });
        return this.bind(node, this.expression(head[0]), value);
      }
      case 'ClassDefinition': {
        const base = node.getChild('ArgList')?.getChild('Expression');
        const shape = { name: this.textOf(head[0] as Syntax), base: base ? this.expression(base) : undefined };
        return this.bind(node, this.expression(head[0]), at(node, { type: 'class', ...shape, body: body() }));
      }
      case 'DecoratedStatement':
        return this.decorated(node);
      default:
        for (const name of node.getChildren('VariableName')) this.bound.add(this.textOf(name));
        return at(node, { type: 'opaque', inputs: [] });
    }
  }

  private conditional(node: Syntax, [keyword, first, body, ...rest]: Syntax[]): Node {
    if (keyword?.name === 'else') return this.block(first as Syntax);
    const no = rest.length > 0 ? this.conditional(node, rest) : undefined;
    return at(node, { type: 'if', test: this.expression(first), yes: this.block(body as Syntax), no });
  }

  private withStatement(node: Syntax, head: Syntax[], body: Node): Node {
    const items = splitAt(
      head.filter(({ name }) => !'()'.includes(name)),
      ',',
    ).map(([value, , name]) =>
      name ? this.bind(node, this.expression(name), this.expression(value)) : this.expression(value),
    );
    const isSuppressed = head.some((part) => /\bsuppress\(/.test(this.textOf(part)));
    const catches = [{ types: ['Exception'], body: at(node, { type: 'block', body: [] }) }];
    return at(node, {
      type: 'block',
      body: [...items, isSuppressed ? at(node, { type: 'try', body, catches }) : body],
    });
  }

  private tryStatement(node: Syntax, parts: Syntax[]): Node {
    const bodies = node.getChildren('Body').map((body) => this.block(body));
    const clauses = splitAt(parts, 'Body').map((head, index) => ({ head, body: bodies[index] as Node }));
    const clause = (keyword: string): Node | undefined => clauses.find(({ head }) => head[0]?.name === keyword)?.body;
    const catches = clauses
      .filter(({ head }) => head[0]?.name === 'except')
      .map(({ head: [, type, , name], body }): Catch => {
        if (name) this.bound.add(this.textOf(name));
        const types = (type && this.textOf(type).match(/\w+(?![\w.])/g)) ?? [];
        return { types, target: name && this.expression(name), body };
      });
    return at(node, {
      type: 'try',
      body: bodies[0] as Node,
      catches,
      otherwise: clause('else'),
      always: clause('finally'),
    });
  }

  /** The test that a pattern of a `match` makes, with the names that it binds. */
  private fits(pattern: Syntax, subject: Node): Node {
    const parts = partsOf(pattern);
    const always = at(pattern, { type: 'constant', value: true });
    const combined = (operator: string, tests: Node[]): Node =>
      tests.reduce((left, right) => at(pattern, { type: 'binary', operator, left, right }));
    switch (pattern.name) {
      case 'LiteralPattern':
        return at(pattern, { type: 'binary', operator: '==', left: subject, right: this.expression(parts[0]) });
      case 'CapturePattern':
        return at(pattern, { type: 'block', body: [this.bind(pattern, this.expression(parts[0]), subject), always] });
      case 'OrPattern': {
        const options = parts.filter(({ name }) => name !== 'LogicOp');
        return combined(
          'or',
          options.map((option) => this.fits(option, subject)),
        );
      }
      case 'MappingPattern': {
        const tests = splitAt(parts.slice(1, -1), ',').map(([first, second, inner]) => {
          if (!first || !inner) return this.fits(second as Syntax, at(pattern, { type: 'opaque', inputs: [subject] }));
          const value = at(first, { type: 'member', owner: subject, key: this.expression(first.firstChild ?? first) });
          return combined('and', [value, this.fits(inner, value)]);
        });
        return combined('and', [always, ...tests]);
      }
      default:
        for (const name of this.textOf(pattern).match(/\w+/g) ?? []) this.bound.add(name);
        return at(pattern, { type: 'opaque', inputs: [subject] });
    }
  }

  private match(node: Syntax, value: Node): Node {
    const clauses = node.getChild('MatchBody')?.getChildren('MatchClause') ?? [];
    const subject = at(node, { type: 'name', name: ' match' });
    const chain = clauses.reduceRight<Node>(
      (no, clause) => {
        const left = this.fits(partsOf(clause)[1] as Syntax, subject);
        const guard = clause.getChild('Guard')?.lastChild;
        const test = guard
          ? at(clause, { type: 'binary', operator: 'and', left, right: this.expression(guard) })
          : left;
        return at(clause, { type: 'if', test, yes: this.block(clause.getChild('Body') as Syntax), no });
      },
      at(node, { type: 'block', body: [] }),
    );
    return at(node, { type: 'block', body: [this.bind(node, subject, value), chain] });
  }

  private decorated(node: Syntax): Node {
    const definition = this.statement(node.lastChild as Syntax);
    if (definition.type !== 'assign') return definition;
    const value = node.getChildren('Decorator').reduceRight((inner, decorator) => {
      const path = decorator.getChildren('VariableName').map((name) => this.textOf(name));
      if (/^(staticmethod|classmethod|dataclass|wraps|(lru_)?cache|abstractmethod)$/.test(path.at(-1) ?? ''))
        return inner;
      if (/property$/.test(path.at(-1) ?? '')) return at(decorator, { type: 'opaque', inputs: [] });
      const named = this.dotted(decorator, at(decorator, { type: 'name', name: path[0] ?? '' }), path.slice(1));
      const list = decorator.getChild('ArgList');
      return at(decorator, { type: 'call', callee: list ? this.call(decorator, named, list) : named, args: [inner] });
    }, definition.value);
    return { ...definition, value };
  }

  private dotted(node: Syntax, start: Node, path: string[]): Node {
    return path.reduce(
      (owner, value) => at(node, { type: 'member', owner, key: at(node, { type: 'constant', value }) }),
      start,
    );
  }

  private imports(node: Syntax): Node {
    const [head = [], tail = []] = splitAt(
      partsOf(node).filter(({ name }) => !'()'.includes(name)),
      'import',
    );
    const joined = (parts: Syntax[]): string => parts.map((part) => this.textOf(part)).join('');
    const module = (source: string): Node => at(node, { type: 'import', source });
    const body = splitAt(tail, ',').map((item) => {
      const [path = '', alias] = splitAt(item, 'as').map(joined);
      const [top = ''] = path.split('.');
      const target = at(node, { type: 'name', name: alias ?? top });
      if (head.length === 0) return this.bind(node, target, module(alias ? path : top));
      this.hasStarImport ||= path === '*';
      return this.bind(node, target, this.dotted(node, module(joined(head.slice(1))), [path]));
    });
    return at(node, { type: 'block', body });
  }
}

/** Valid Python that the grammar lacks: a bare `yield`, a number that ends in a point, a star in a bare tuple, and more. */
const GRAMMAR_GAP =
  /\byield\s*($|[)#])|\d\.(?!\w)|\bwith\b.*\bas\b|\blambda\b.*[*/]|([[,=]|\b(in|return|except))\s*\*|\b(def|class|type) \w+\[|:=|^\s*(case|match|@)|\\\r?$/;

function firstError(text: string, tree: ReturnType<typeof parser.parse>): Program['error'] {
  const cursor = tree.cursor();
  do {
    const { from, to } = cursor;
    if (cursor.name === 'PrintStatement')
      return { from, to, problem: 'print is a function in Python 3, and needs its brackets', certain: true };
    if (!cursor.type.isError) continue;
    const line = /.*/.exec(text.slice(text.lastIndexOf('\n', Math.max(from - 2, 0)) + 1))?.[0] ?? '';
    const start = Math.max(Math.min(from, text.trimEnd().length - 1), 0);
    return {
      from: start,
      to: start + 1,
      problem: GRAMMAR_GAP.test(line) || /\bwith \(/.test(text) ? '' : 'invalid syntax',
      certain: false,
    };
  } while (cursor.next());
  return undefined;
}

/**
 * The parser invents an error after some 300 blank or comment lines in one block, which it takes for deep nesting. Its
 * count of them is therefore kept at 0. Real depth ends in a RangeError, which the analysis reports.
 */
function parseWhole(text: string): ReturnType<typeof parser.parse> {
  const parse = loadParser('@lezer/python').parser.startParse(text);
  for (;;) {
    const tree = Object.assign(parse, { bigReductionCount: 0 }).advance();
    if (tree) return tree;
  }
}

export function parsePython(source: string): Program {
  // Python takes any line end. The replacement has the same length, so that offsets stay valid.
  const text = source.replaceAll('\\\r\n', ' \\\n').replaceAll('\r\n', ' \n').replaceAll('\f', '\n');
  const tree = parseWhole(text);
  const error = firstError(text, tree);
  if (error) return error.problem ? { error } : {};
  const reader = new PythonReader(text);
  const body = reader.block(tree.topNode);
  const isOpen = reader.hasStarImport || /\b(globals|exec)\(/.test(text);
  return { tree: body, bound: isOpen ? undefined : reader.bound };
}
