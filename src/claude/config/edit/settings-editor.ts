import { type Node, parseTree } from 'jsonc-parser';
import { UserError } from '../../../support/user-error.ts';
import type { Source, SourceKind, ValuePath } from '../model.ts';
import { parseSource } from '../source.ts';
import { fillContainer, insertMember, type Member, removeMember } from './json-splice.ts';

/**
 * The state of a container before Hookwright's first entry, kept so that removal can restore the exact bytes. `absent`:
 * not there. `folded`: empty, as `{}`. `open`: empty, with its closing bracket left where it was. The file itself may
 * also have been `empty` (no bytes) or `blank` (white space).
 */
export const ORIGINS = ['absent', 'folded', 'open', 'empty', 'blank'] as const;

/** By place: `file`, `/` for the top object, `/hooks`, `/hooks/Stop`. */
export type Origins = Record<string, (typeof ORIGINS)[number]>;

const BYTE_ORDER_MARK = /^\xEF\xBB\xBF/;

const placeOf = (path: ValuePath): string => `/${path.join('/')}`;
const keysOf = (object: Node): unknown[] => (object.children ?? []).map((pair) => pair.children?.[0]?.value);

/** Of a key that is given twice, Claude Code takes the last. */
function indexIn(container: Node, step: string | number): number {
  return typeof step === 'number' ? step : keysOf(container).lastIndexOf(step);
}

function childOf(container: Node, step: string | number): Node | undefined {
  const child = container.children?.[indexIn(container, step)];
  return child?.type === 'property' ? child.children?.[1] : child;
}

/** Adds and removes list items in a settings file, in memory. Every other byte stays, and removing undoes adding. */
export class SettingsEditor {
  readonly origins: Origins;
  readonly #kind: SourceKind;
  readonly #file: string;
  readonly #mark: string;
  /** One character a byte, so that bytes which are not UTF-8 survive. Undefined: no file. */
  #text: string | undefined;

  constructor(kind: SourceKind, file: string, bytes: Buffer | undefined, origins: Origins = {}) {
    const text = bytes?.toString('latin1');
    this.origins = { ...origins };
    this.#kind = kind;
    this.#file = file;
    this.#mark = text?.match(BYTE_ORDER_MARK)?.[0] ?? '';
    this.#text = text?.slice(this.#mark.length);
    const { value, notLoaded } = this.source();
    if (value === undefined) this.#refuse(notLoaded?.span.line, notLoaded?.reason);
  }

  /** The file as it now stands. Undefined: there should be none. */
  bytes(): Buffer | undefined {
    return this.#text === undefined ? undefined : Buffer.from(this.#mark + this.#text, 'latin1');
  }

  /** Takes the whole text of another editor of this file, with one character a byte. */
  replace(text: string): void {
    this.#text = text.replace(BYTE_ORDER_MARK, '');
  }

  source(): Source {
    return parseSource(this.#kind, this.#file, this.bytes()?.toString() ?? '');
  }

  /** Adds `value` to the list at `path`, making what is missing. `position` is one that `remove` gave. */
  insert(path: ValuePath, value: unknown, position: readonly number[] = [], text?: string): void {
    if (/^[ \t\r\n]*$/.test(this.#text ?? '')) {
      this.origins.file = this.#text === undefined ? 'absent' : this.#text ? 'blank' : 'empty';
      this.#text = `{}${this.#text || '\n'}`;
    }
    const nodes = this.#nodesAlong(path);
    const depth = nodes.length - 1;
    const container = nodes[depth] as Node;
    if (container.type !== (depth === path.length ? 'array' : 'object')) this.#refuseShape(path, depth);

    const [key, ...missing] = path.slice(depth);
    const nested = missing.reduceRight<unknown>((inner, name) => ({ [name]: inner }), [value]);
    for (let made = depth + 1; made <= path.length; made += 1) this.origins[placeOf(path.slice(0, made))] = 'absent';
    const member = key === undefined ? { value, text } : { key: String(key), value: nested };
    this.#add(container, path.slice(0, depth), member, position[depth]);
  }

  /** Takes out the value at `path`, with the containers that were made for it. Gives its index at each level. */
  remove(path: ValuePath): number[] {
    const nodes = this.#nodesAlong(path);
    if (nodes.length <= path.length) throw new Error(`${this.#file} has nothing at ${placeOf(path)}`);
    const position = path.map((step, depth) => indexIn(nodes[depth] as Node, step));
    for (let depth = path.length - 1; depth >= 0; depth -= 1) {
      const container = nodes[depth] as Node;
      const place = placeOf(path.slice(0, depth));
      const origin = this.origins[place];
      const isEmptied = container.children?.length === 1;
      if (isEmptied) delete this.origins[place];
      // Removing a duplicate key would make the earlier one take effect.
      const parent = nodes[depth - 1];
      const isOnlyKey = parent && keysOf(parent).filter((key) => key === path[depth - 1]).length === 1;
      if (isEmptied && origin === 'absent' && isOnlyKey) continue;
      this.#text = removeMember(this.#text ?? '', container, position[depth] as number, origin !== 'open');
      if (isEmptied && depth === 0) this.#restoreFile();
      break;
    }
    return position;
  }

  #add(container: Node, path: ValuePath, member: Member, index?: number): void {
    if (container.children?.length) {
      this.#text = insertMember(this.#text ?? '', container, member, index);
      return;
    }
    const { text, unfolded } = fillContainer(this.#text ?? '', container, member);
    this.#text = text;
    this.origins[placeOf(path)] = unfolded ? 'folded' : 'open';
  }

  #restoreFile(): void {
    const origin = this.origins.file;
    if (origin === 'absent') this.#text = undefined;
    if (origin === 'empty') this.#text = '';
    if (origin === 'blank') this.#text = this.#text?.replace(/\{\s*\}/, '');
    delete this.origins.file;
  }

  /** The top node, and those along `path` as far as they exist. */
  #nodesAlong(path: ValuePath): Node[] {
    const nodes = [parseTree(this.#text ?? '') ?? this.#refuse(1, 'it is not valid JSON')];
    for (const step of path) {
      const container = nodes.at(-1) as Node;
      const child = container.type === (typeof step === 'number' ? 'array' : 'object') && childOf(container, step);
      if (!child) break;
      nodes.push(child);
    }
    return nodes;
  }

  #refuseShape(path: ValuePath, depth: number): never {
    const wrong = path.slice(0, depth);
    const shape = depth === path.length ? 'a list, in [ ]' : 'an object, in { }';
    return this.#refuse(this.source().locate(wrong).line, `${wrong.join('.') || 'the file'} must be ${shape}`);
  }

  #refuse(line: number = 1, cause: string = 'it is not valid JSON'): never {
    throw new UserError(`${this.#file}:${line}: ${cause}. Nothing was changed. Correct that line and try again.`);
  }
}
