// Reads JavaScript and TypeScript statements into the shared syntax tree.

import type { AnyNode, Options, SwitchStatement } from 'acorn';
import { loadParser } from '../../support/parsers.ts';
import { JavaScriptExpressions, nodeAt } from './parse-javascript-expressions.ts';
import { at, type Node, type Program } from './syntax-tree.ts';

class JavaScriptReader extends JavaScriptExpressions {
  /** Functions and imports are hoisted to the start of their block. */
  protected override block(node: AnyNode, statements: readonly AnyNode[]): Node {
    const isHoisted = (statement: AnyNode): boolean =>
      /^(Function|Import)Declaration$/.test((('declaration' in statement && statement.declaration) || statement).type);
    const ordered = [...statements.filter(isHoisted), ...statements.filter((one) => !isHoisted(one))];
    const body = ordered.map((statement) => this.statement(statement));
    return nodeAt(node, { type: 'block', body, hasScope: node.type !== 'Program' });
  }

  private declare(node: AnyNode, target: Node, value: Node, declares: boolean = true): Node {
    return nodeAt(node, { type: 'assign', target: this.binding(target), value, declares });
  }

  override statement(node: AnyNode): Node {
    const optional = (part?: AnyNode | null): Node | undefined => (part ? this.statement(part) : undefined);
    switch (node.type) {
      case 'Program':
      case 'BlockStatement':
        return this.block(node, node.body);
      case 'ExpressionStatement':
        return nodeAt(node, { type: 'discard', of: this.expression(node.expression) });
      case 'VariableDeclaration': {
        const body = node.declarations.map(({ id, init }) => {
          const value = init ? this.expression(init) : nodeAt(id, { type: 'constant', value: undefined });
          return this.declare(id, this.expression(id), value, node.kind !== 'var');
        });
        return nodeAt(node, { type: 'block', body });
      }
      case 'FunctionDeclaration':
      case 'ClassDeclaration':
        return node.id ? this.declare(node, this.expression(node.id), this.expression(node)) : this.expression(node);
      case 'IfStatement': {
        const [test, yes] = [this.expression(node.test), this.statement(node.consequent)];
        return nodeAt(node, { type: 'if', test, yes, no: optional(node.alternate) });
      }
      case 'SwitchStatement':
        return this.switchStatement(node);
      case 'ForOfStatement':
      case 'ForInStatement': {
        if ('await' in node && node.await) this.noteAwait(node);
        const left = node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : node.left;
        const target = this.binding(this.expression(left));
        const source = this.expression(node.right);
        const over = node.type === 'ForOfStatement' ? source : nodeAt(node, { type: 'opaque', inputs: [source] });
        return nodeAt(node, { type: 'loop', target, over, body: this.statement(node.body) });
      }
      case 'ForStatement': {
        const test = node.test ? this.expression(node.test) : nodeAt(node, { type: 'constant', value: true });
        const steps = [this.statement(node.body), this.expression(node.update)];
        const loop = nodeAt(node, { type: 'loop', test, body: nodeAt(node, { type: 'block', body: steps }) });
        return nodeAt(node, { type: 'block', body: [optional(node.init) ?? test, loop], hasScope: true });
      }
      case 'WhileStatement':
        return nodeAt(node, { type: 'loop', test: this.expression(node.test), body: this.statement(node.body) });
      case 'DoWhileStatement':
        return nodeAt(node, {
          type: 'loop',
          test: nodeAt(node, { type: 'constant', value: true }),
          body: this.statement(node.body),
        });
      case 'TryStatement': {
        const target = node.handler?.param ? this.binding(this.expression(node.handler.param)) : undefined;
        const catches = node.handler ? [{ types: [], target, body: this.statement(node.handler.body) }] : [];
        const body = this.statement(node.block);
        return nodeAt(node, { type: 'try', body, catches, always: optional(node.finalizer) });
      }
      case 'ReturnStatement':
        return nodeAt(node, { type: 'return', value: node.argument ? this.expression(node.argument) : undefined });
      case 'ThrowStatement':
        return nodeAt(node, { type: 'throw', value: this.expression(node.argument) });
      case 'BreakStatement':
      case 'ContinueStatement':
        return nodeAt(node, { type: 'break' });
      case 'LabeledStatement':
        return nodeAt(node, { type: 'breakable', body: this.statement(node.body) });
      default:
        return this.moduleStatement(node);
    }
  }

  private switchStatement(node: SwitchStatement): Node {
    const left = nodeAt(node, { type: 'name', name: ' switch' });
    const bodies = node.cases.map((clause) => this.block(clause, clause.consequent));
    const ends = node.cases.map(({ consequent }) => /^(Break|Return|Throw)/.test(consequent.at(-1)?.type ?? ''));
    // A case falls through to the ones after it.
    const from = (index: number): Node => {
      const end = ends.indexOf(true, index);
      return nodeAt(node, { type: 'block', body: index < 0 ? [] : bodies.slice(index, end < 0 ? undefined : end + 1) });
    };
    const chain = node.cases.reduceRight(
      (no, { test: label }, index) => {
        const test = label && nodeAt(label, { type: 'binary', operator: '==', left, right: this.expression(label) });
        return test ? nodeAt(node, { type: 'if', test, yes: from(index), no }) : no;
      },
      from(node.cases.findIndex(({ test }) => !test)),
    );
    const body = [this.declare(node, left, this.expression(node.discriminant)), chain];
    return nodeAt(node, { type: 'breakable', body: nodeAt(node, { type: 'block', body, hasScope: true }) });
  }

  private moduleStatement(node: AnyNode): Node {
    const kinds = node as { importKind?: string; exportKind?: string; id?: AnyNode; members?: object[] };
    if (kinds.importKind === 'type' || kinds.exportKind === 'type') return nodeAt(node, { type: 'block', body: [] });
    if (/^(Import|Export)\w*Declaration$/.test(node.type)) this.moduleSyntax ??= { from: node.start, to: node.end };
    if (node.type === 'ImportDeclaration') {
      const module = nodeAt(node.source, { type: 'import', source: String(node.source.value) });
      const body = node.specifiers.map((one) => {
        const key = one.type === 'ImportSpecifier' ? this.key({ key: one.imported, computed: false }) : undefined;
        return this.declare(
          one,
          this.expression(one.local),
          key ? at(key, { type: 'member', owner: module, key }) : module,
        );
      });
      return nodeAt(node, { type: 'block', body: [module, ...body] });
    }
    if ((node.type === 'ExportAllDeclaration' || node.type === 'ExportNamedDeclaration') && node.source)
      return nodeAt(node.source, { type: 'import', source: String(node.source.value) });
    if ('declaration' in node && node.declaration) return this.statement(node.declaration);
    if (!kinds.id) return this.expression(node);
    // A TypeScript enum, or a declaration that leaves nothing to follow.
    const members = (kinds.members ?? []) as { id: AnyNode; initializer?: AnyNode }[];
    const entries = members.map(({ id, initializer }) => ({
      key: this.key({ key: id, computed: false }),
      value: this.expression(initializer),
    }));
    const isType = /^TS(Interface|TypeAlias|DeclareFunction)/.test(node.type);
    const value = nodeAt(node, kinds.members ? { type: 'object', entries } : { type: 'opaque', inputs: [] });
    return isType ? value : this.declare(node, this.expression(kinds.id), value);
  }
}

const OPTIONS: Options = {
  ecmaVersion: 'latest',
  allowHashBang: true,
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
  // The TypeScript plugin needs them.
  locations: true,
};

export function parseJavaScript(text: string, isTypeScript: boolean): Program {
  const { Parser } = loadParser('acorn');
  const parser = isTypeScript ? Parser.extend(loadParser('@sveltejs/acorn-typescript').tsPlugin()) : Parser;
  const failures: (SyntaxError & { pos: number })[] = [];
  for (const sourceType of ['module', 'script'] as const) {
    let program: AnyNode;
    try {
      program = parser.parse(text, { ...OPTIONS, locations: isTypeScript, sourceType });
    } catch (error) {
      if (!(error instanceof SyntaxError) || error.message.includes('stack space')) return {};
      failures.push(error as SyntaxError & { pos: number });
      continue;
    }
    const reader = new JavaScriptReader();
    const tree = reader.statement(program);
    const isOpen = /\b(eval\(|globalThis\b|global\.)/.test(text);
    return { tree, bound: isOpen ? undefined : reader.bound, moduleSyntax: reader.moduleSyntax };
  }
  const { pos, message } = failures.reduce((one, other) => (other.pos > one.pos ? other : one));
  const from = Math.max(Math.min(pos, text.trimEnd().length - 1), 0);
  return { error: { from, to: from + 1, problem: message.replace(/ \(\d+:\d+\)$/, ''), certain: !isTypeScript } };
}
