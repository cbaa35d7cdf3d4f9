import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { Parsed, Span, ValuePath } from './model.ts';
import { spansIn } from './positions.ts';

const CAUSES: Readonly<Record<string, string>> = {
  InvalidCommentToken: 'JSON has no comments',
  InvalidSymbol: 'this is not a JSON value; text needs double quotes',
  InvalidEscapeCharacter: 'a backslash in JSON text must be written twice',
  InvalidCharacter: 'a tab or a line break in JSON text must be written as \\t or \\n',
  UnexpectedEndOfString: 'a closing quote is missing',
  PropertyNameExpected: 'a key in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is text after the end',
};

function syntaxError(text: string): { cause: string; offset: number; length: number } {
  const errors: ParseError[] = [];
  parseTree(text, errors, { disallowComments: true });
  const { error, offset, length } = errors[0] as ParseError;
  const before = text.slice(0, offset).trimEnd();
  if (before.endsWith(',') && /[}\]]/.test(text.charAt(offset)))
    return { cause: 'JSON allows no comma after the last item', offset: before.length - 1, length: 1 };
  return { cause: CAUSES[printParseErrorCode(error)] ?? 'it is malformed here', offset, length };
}

/** Reads strict JSON, as the host does: where a key is given twice, the last one counts. */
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

  function overridden(node: Node | undefined, path: ValuePath): { path: ValuePath; span: Span }[] {
    if (node?.type === 'array') return (node.children ?? []).flatMap((item, at) => overridden(item, [...path, at]));
    return (node?.children ?? []).flatMap(({ children: [key, value] = [] }) => {
      if (!node || !key) return [];
      const here = [...path, key.value];
      return member(node, key.value) === value
        ? overridden(value, here)
        : [{ path: here, span: spanAt(key.offset, key.length) }];
    });
  }

  const positions = { locate, overriddenKeys: () => overridden(root(), []) };
  try {
    return { value: text.trim() === '' ? {} : JSON.parse(text), ...positions };
  } catch {
    const { cause, offset, length } = syntaxError(text);
    const error = { reason: `it is not valid JSON: ${cause}`, span: spanAt(offset, length) };
    return { value: undefined, error, ...positions };
  }
}
