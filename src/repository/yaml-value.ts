import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { RepositoryFiles } from './files.ts';

/** Aliases can nest without end, or multiply a small file into a huge one. */
const MOST_ALIASES = 2000;

interface Origin {
  file: string;
  document: Document;
  lines: LineCounter;
  aliasesLeft: number;
  anchors: Map<unknown, unknown>;
}

/** A value in a YAML or JSON file, with its lines. What is missing, or of another type, reads as empty. */
export class YamlValue {
  readonly #node: unknown;
  #entries?: [string, YamlValue][];

  constructor(
    private readonly origin: Origin,
    node: unknown,
    private readonly depth: number = 0,
  ) {
    if (!isAlias(node)) this.#node = node;
    else if (depth < 30 && origin.aliasesLeft-- > 0) {
      this.#node = origin.anchors.get(node) ?? node.resolve(origin.document);
      origin.anchors.set(node, this.#node);
    }
  }

  get file(): string {
    return this.origin.file;
  }

  get exists(): boolean {
    return isNode(this.#node);
  }

  get text(): string {
    return isScalar(this.#node) ? String(this.#node.value ?? '') : '';
  }

  /** The first and last line of the value's own text. */
  get lines(): [number, number] {
    const node = this.#node;
    const [start = 0, end = 0] = (isNode(node) && node.range) || [];
    const header = isScalar(node) && node.type?.startsWith('BLOCK') ? 1 : 0;
    return [this.origin.lines.linePos(start).line + header, this.origin.lines.linePos(Math.max(start, end - 1)).line];
  }

  /** The members of a map, with those that `<<` merges in. */
  get entries(): [string, YamlValue][] {
    if (this.#entries) return this.#entries;
    const pairs = isMap(this.#node) ? this.#node.items : [];
    const own = pairs.map(({ key, value }): [string, YamlValue] => [String(key), this.#child(value)]);
    const merged = own.filter(([key]) => key === '<<').flatMap(([, value]) => value.list.flatMap((map) => map.entries));
    this.#entries = [...new Map([...merged, ...own.filter(([key]) => key !== '<<')])];
    return this.#entries;
  }

  /** The items of a list, and of the lists in it. Any other value is a list of one. */
  get list(): YamlValue[] {
    if (isSeq(this.#node)) return this.#node.items.flatMap((item) => this.#child(item).list);
    return this.exists ? [this] : [];
  }

  /** Every key and text at or under this value. */
  get allText(): string {
    if (isMap(this.#node)) return this.entries.map(([key, value]) => `${key}: ${value.allText}`).join('\n');
    return isSeq(this.#node) ? this.list.map((item) => item.allText).join('\n') : this.text;
  }

  get(...path: string[]): YamlValue {
    const [key, ...rest] = path;
    if (key === undefined) return this;
    const found = this.entries.find(([name]) => name === key)?.[1];
    return (found ?? this.#child(undefined)).get(...rest);
  }

  /** This value, or the other where this one is missing. */
  or(other: YamlValue): YamlValue {
    return this.exists ? this : other;
  }

  #child(node: unknown): YamlValue {
    return new YamlValue(this.origin, node, this.depth + 1);
  }
}

/** Reads YAML or JSON. A file that does not parse is empty, and is noted as unread. */
export function readDocument(files: RepositoryFiles, file: string): YamlValue {
  const lines = new LineCounter();
  // GitLab puts a header document before the pipeline; blanking it keeps the line numbers.
  const text = files.text(file).replace(/^spec:\n[\s\S]*?\n---$/m, (header) => header.replace(/.+/g, ''));
  const document = parseDocument(text, { lineCounter: lines, uniqueKeys: false, prettyErrors: false });
  const [error] = document.errors;
  if (error) files.unread.set(file, `line ${lines.linePos(error.pos[0]).line}: ${error.message}`);
  return new YamlValue(
    { file, document, lines, aliasesLeft: MOST_ALIASES, anchors: new Map() },
    error ? undefined : document.contents,
  );
}

/** The documents in a folder whose names match. */
export const readDocuments = (files: RepositoryFiles, folder: string, name: RegExp): YamlValue[] =>
  files.matching(folder, name).map((file) => readDocument(files, file));
