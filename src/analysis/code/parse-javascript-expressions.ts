// Reads JavaScript's expressions and patterns into the shared syntax tree.
import type { AnyNode, CallExpression, Class, Function as FunctionNode, NewExpression } from 'acorn';
import { at, type Node, namesIn, type Parameter, type Range, type Shape } from './syntax-tree.ts';

export const nodeAt = ({ start, end }: { start: number; end: number }, shape: Shape): Node =>
  at({ from: start, to: end }, shape);

const OPERATORS: Record<string, string> = { '&&': 'and', '||': 'or', '===': '==', '!==': '==', '!=': '==', '|': '^' };

export abstract class JavaScriptExpressions {
  readonly bound = new Set<string>();
  moduleSyntax?: Range;
  private openFunctions = 0;

  protected noteAwait({ start, end }: AnyNode): void {
    if (this.openFunctions === 0) this.moduleSyntax ??= { from: start, to: end };
  }

  abstract statement(node: AnyNode): Node;
  protected abstract block(node: AnyNode, statements: readonly AnyNode[]): Node;

  /** Notes the names in a target as defined. */
  protected binding(target: Node): Node {
    for (const name of namesIn(target)) this.bound.add(name);
    return target;
  }

  protected key({ key, computed }: { key: AnyNode; computed: boolean }): Node {
    return !computed && 'name' in key ? nodeAt(key, { type: 'constant', value: key.name }) : this.expression(key);
  }

  protected expression(node: AnyNode | null | undefined): Node {
    if (!node) return { type: 'opaque', inputs: [], from: 0, to: 0 };
    const all = (nodes: readonly (AnyNode | null)[]): Node[] => nodes.map((one) => this.expression(one));
    switch (node.type) {
      case 'Identifier':
        return nodeAt(
          node,
          node.name === 'undefined' ? { type: 'constant', value: undefined } : { type: 'name', name: node.name },
        );
      case 'ThisExpression':
        return nodeAt(node, { type: 'name', name: 'this' });
      case 'Literal':
        return nodeAt(
          node,
          node.regex || node.bigint
            ? { type: 'opaque', inputs: [] }
            : { type: 'constant', value: node.value as string },
        );
      case 'TemplateLiteral': {
        const parts = node.quasis.flatMap(({ value }, index) => [
          nodeAt(node, { type: 'constant', value: value.cooked ?? value.raw }),
          ...all(node.expressions.slice(index, index + 1)),
        ]);
        return nodeAt(node, { type: 'text', parts });
      }
      case 'TaggedTemplateExpression':
        return nodeAt(node, { type: 'call', callee: this.expression(node.tag), args: all(node.quasi.expressions) });
      case 'ArrayExpression':
      case 'ArrayPattern':
        return nodeAt(node, { type: 'list', items: all(node.elements) });
      case 'ObjectExpression':
      case 'ObjectPattern': {
        const entries = node.properties.map((entry) => {
          if (entry.type !== 'Property') return { value: this.expression(entry.argument) };
          const initial = entry.value.type === 'AssignmentPattern' ? this.expression(entry.value.right) : undefined;
          return { key: this.key(entry), value: this.expression(entry.kind === 'init' ? entry.value : null), initial };
        });
        return nodeAt(node, { type: 'object', entries });
      }
      case 'SpreadElement':
      case 'RestElement':
        return nodeAt(node, { type: 'spread', of: this.expression(node.argument) });
      case 'AssignmentPattern':
        return this.expression(node.left);
      case 'MemberExpression':
        return nodeAt(node, {
          type: 'member',
          owner: this.expression(node.object),
          key: this.key({ key: node.property, computed: node.computed }),
        });
      case 'MetaProperty':
        return nodeAt(node, { type: 'name', name: `${node.meta.name}.${node.property.name}` });
      case 'CallExpression':
      case 'NewExpression':
        return this.call(node);
      case 'ImportExpression':
        return nodeAt(node, {
          type: 'call',
          callee: nodeAt(node, { type: 'name', name: 'import' }),
          args: all([node.source]),
        });
      case 'AwaitExpression':
        this.noteAwait(node);
        return this.expression(node.argument);
      case 'UnaryExpression':
        return this.unary(node, node.operator, this.expression(node.argument));
      case 'UpdateExpression':
        return nodeAt(node, { type: 'assign', target: this.expression(node.argument), value: this.expression(null) });
      case 'BinaryExpression':
      case 'LogicalExpression':
        return this.binary(node, node.operator, this.expression(node.left), this.expression(node.right));
      case 'AssignmentExpression': {
        const [target, right] = [this.binding(this.expression(node.left)), this.expression(node.right)];
        const value = node.operator === '=' ? right : this.binary(node, node.operator.slice(0, -1), target, right);
        return nodeAt(node, { type: 'assign', target, value });
      }
      case 'ConditionalExpression': {
        const [test, yes, no] = all([node.test, node.consequent, node.alternate]) as [Node, Node, Node];
        return nodeAt(node, { type: 'if', test, yes, no });
      }
      case 'SequenceExpression':
        return nodeAt(node, { type: 'block', body: all(node.expressions) });
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        return this.function(node);
      case 'ClassDeclaration':
      case 'ClassExpression':
        return this.class(node);
      default:
        // Optional chains, and TypeScript's casts and assertions, wrap the expression that counts.
        return 'expression' in node && typeof node.expression === 'object'
          ? this.expression(node.expression)
          : nodeAt(node, { type: 'opaque', inputs: [] });
    }
  }

  private unary(node: AnyNode, operator: string, operand: Node): Node {
    if (operator === 'delete')
      return nodeAt(node, {
        type: 'assign',
        target: operand,
        value: nodeAt(node, { type: 'constant', value: undefined }),
      });
    if (operator === '!') return nodeAt(node, { type: 'not', operand });
    if (operator === '-' && operand.type === 'constant')
      return nodeAt(node, { type: 'constant', value: -Number(operand.value) });
    if (operator === 'typeof' && operand.type === 'name') this.bound.add(operand.name);
    const callee = nodeAt(node, { type: 'name', name: 'typeof' });
    return nodeAt(
      node,
      operator === 'typeof' ? { type: 'call', callee, args: [operand] } : { type: 'opaque', inputs: [operand] },
    );
  }

  private binary(node: AnyNode, operator: string, left: Node, right: Node): Node {
    const binary = nodeAt(node, { type: 'binary', operator: OPERATORS[operator] ?? operator, left, right });
    return operator.startsWith('!') ? nodeAt(node, { type: 'not', operand: binary }) : binary;
  }

  /** A promise is followed as its value, so `promise.catch(handler)` is a `try`. */
  private call(node: CallExpression | NewExpression): Node {
    const callee = this.expression(node.callee);
    const args = node.arguments.map((argument) => this.expression(argument));
    const method = callee.type === 'member' && callee.key.type === 'constant' ? callee.key.value : undefined;
    const handler = method === 'catch' ? args[0] : method === 'then' ? args[1] : undefined;
    if (callee.type !== 'member' || !handler) return nodeAt(node, { type: 'call', callee, args });
    const target = at(handler, { type: 'name', name: ' error' });
    const catches = [{ types: [], target, body: at(handler, { type: 'call', callee: handler, args: [target] }) }];
    const body = method === 'catch' ? callee.owner : nodeAt(node, { type: 'call', callee, args: args.slice(0, 1) });
    return nodeAt(node, { type: 'try', body, catches });
  }

  private function(node: FunctionNode): Node {
    if (node.id) this.bound.add(node.id.name);
    const parameters = node.params.map((written): Parameter => {
      const parameter = (written as { parameter?: typeof written }).parameter ?? written;
      const target = this.binding(this.expression(parameter.type === 'RestElement' ? parameter.argument : parameter));
      const initial = parameter.type === 'AssignmentPattern' ? this.expression(parameter.right) : undefined;
      return { target, initial, rest: parameter.type === 'RestElement' ? 'positional' : undefined };
    });
    this.openFunctions++;
    const body =
      node.body?.type === 'BlockStatement'
        ? this.statement(node.body)
        : nodeAt(node, { type: 'return', value: this.expression(node.body) });
    this.openFunctions--;
    const takesSelf = node.type !== 'ArrowFunctionExpression';
    const self = takesSelf ? [{ target: nodeAt(node, { type: 'name', name: 'this' }) }] : [];
    return nodeAt(node, {
      type: 'function',
      parameters: [...self, ...parameters],
      body,
      takesSelf,
      isGenerator: node.generator,
    });
  }

  private class(node: Class): Node {
    const body = node.body.body.flatMap((member) => {
      if (!('key' in member) || !('name' in member.key)) return [];
      const isAccessor = 'kind' in member && /^[gs]et$/.test(member.kind);
      const target = nodeAt(member, { type: 'name', name: `.${member.key.name}` });
      return [
        nodeAt(member, {
          type: 'assign',
          target,
          value: this.expression(isAccessor ? null : member.value),
          declares: true,
        }),
      ];
    });
    const base = node.superClass ? this.expression(node.superClass) : undefined;
    return nodeAt(node, {
      type: 'class',
      name: node.id?.name ?? '',
      base,
      body: nodeAt(node, { type: 'block', body }),
    });
  }
}
