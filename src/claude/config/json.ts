import { getNodeValue, type Node, parseTree } from 'jsonc-parser';
import { jsonSyntaxFault, keysWritten } from './json-syntax.ts';
import type { OverriddenKey, Parsed, Span, ValuePath } from './model.ts';
import { spansIn } from './positions.ts';

/** Reads strict JSON, as Claude Code does: where a key is given twice, the last one counts. */
export function parseJson(text: string): Parsed {
  const spanAt = spansIn(text);
  const members = new Map<Node, Map<string, Node>>();
  let tree: Node | undefined;
  const root = (): Node | undefined => {
    tree ??= parseTree(text);
    return tree;
  };

  function member(object: Node, key: string): Node | undefined {
    const known = members.get(object) ?? new Map(object.children?.map((pair) => [pair.children?.[0]?.value, pair]));
    members.set(object, known);
    return known.get(key)?.children?.[1];
  }

  function locate(path: ValuePath, part: 'key' | 'value' = 'value'): Span {
    let node = root();
    for (const step of path) {
      const child = node?.type === 'object' ? member(node, String(step)) : node?.children?.[step as number];
      if (!child) return spanAt(node?.offset ?? 0, node?.length ?? 0);
      node = child;
    }
    if (part === 'key' && node?.parent?.type === 'property') node = node.parent.children?.[0];
    return spanAt(node?.offset ?? 0, node?.length ?? 0);
  }

  function overridden(node: Node | undefined, path: ValuePath): OverriddenKey[] {
    if (node?.type === 'array') return (node.children ?? []).flatMap((item, at) => overridden(item, [...path, at]));
    return (node?.children ?? []).flatMap(({ children: [key, value] = [] }) => {
      if (!node || !key) return [];
      const here = [...path, key.value];
      return member(node, key.value) === value
        ? overridden(value, here)
        : [{ path: here, span: spanAt(key.offset, key.length), value: value && getNodeValue(value) }];
    });
  }

  const overriddenKeys = (): OverriddenKey[] => overridden(root(), []);
  try {
    const value = text.trim() === '' ? {} : JSON.parse(text);
    // A file with no repeated key and no fault never needs its tree.
    const hasRepeats = (): boolean => keysWritten(text) !== keysWritten(JSON.stringify(value));
    return { value, locate, overriddenKeys: () => (hasRepeats() ? overriddenKeys() : []) };
  } catch {
    return { value: undefined, error: jsonSyntaxFault(text), locate, overriddenKeys };
  }
}
