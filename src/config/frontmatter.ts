import type { Node } from 'yaml';
import type { Parsed, Span, ValuePath } from './model.ts';
import { spansIn } from './positions.ts';
import { loadYaml } from './yaml.cjs';

/** The frontmatter with its opening line, which keeps the offsets true. */
const frontmatterOf = (text: string): string => /^---[ \t]*\r?\n[\s\S]*?\n(?=---)/.exec(text)?.[0] ?? '';

export function hasFrontmatterHooks(text: string): boolean {
  return /^["']?hooks["']?[ \t]*:/m.test(frontmatterOf(text));
}

/** Reads the YAML at the top of a skill, a command or an agent. */
export function parseFrontmatter(text: string): Parsed {
  const yaml = loadYaml();
  const spanAt = spansIn(text);
  const document = yaml.parseDocument(frontmatterOf(text), { uniqueKeys: false, prettyErrors: false });
  const spanOf = (node: unknown): Span => {
    const [start, end] = (node as Node | null)?.range ?? [0, 0];
    return spanAt(start, end - start);
  };

  function locate(path: ValuePath, part: 'key' | 'value' = 'value'): Span {
    let node: unknown = document.contents;
    let key: unknown;
    for (const step of path) {
      const pair = yaml.isMap(node) ? node.items.findLast((item) => String(item.key) === step) : undefined;
      const child = yaml.isSeq(node) ? node.items[step as number] : pair?.value;
      if (!child) return spanOf(pair?.key ?? node);
      [key, node] = [pair?.key, child];
    }
    return spanOf(part === 'key' ? (key ?? node) : node);
  }

  const positions = { locate, overriddenKeys: () => [] };
  const [error] = document.errors;
  if (!error) return { value: document.toJS() ?? {}, ...positions };
  const reason = `its frontmatter is not valid YAML: ${error.message}`;
  return { value: undefined, error: { reason, span: spanAt(error.pos[0], 1) }, ...positions };
}
