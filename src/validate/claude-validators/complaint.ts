import type { Source, ValuePath } from '../../claude/config/model.ts';
import { isObject, valueAt } from '../../claude/config/values.ts';
import type { InertCopy } from './inert.ts';

/** Something that one of the host's validators says about a file. */
export interface Complaint {
  source: Source;
  path: ValuePath;
  text: string;
}

/** One of the host's validators. */
export interface HostValidator {
  name: string;
  /** Undefined when this host gives no answer that can be read. */
  complaints(): Promise<Complaint[] | undefined>;
  /** Whether the host refuses to load the file at all. */
  refuses(source: Source): Promise<boolean>;
}

export const startsWith = (path: ValuePath, start: ValuePath): boolean =>
  start.every((step, index) => String(step) === String(path[index]));

/** The host joins a path with dots, and keys can have dots of their own. */
export function pathIn(root: unknown, dotted: string): ValuePath {
  const path: (string | number)[] = [];
  for (let rest = dotted.replace(/\[(\d+)\]/g, '.$1'); rest !== ''; rest = rest.slice(String(path.at(-1)).length + 1)) {
    const owner = valueAt(root, path);
    const first = rest.split('.')[0] as string;
    const key = isObject(owner) ? Object.keys(owner).find((each) => `${rest}.`.startsWith(`${each}.`)) : undefined;
    path.push(key ?? (Array.isArray(owner) && /^\d+$/.test(first) ? Number(first) : first));
  }
  return path;
}

/** Whether a complaint may concern text that the copy replaced. Every handler has some, so there the path must be exact. */
export function isAboutCopy(path: ValuePath, { replaced }: InertCopy): boolean {
  return replaced.some((each) => (path[0] === 'hooks' ? startsWith(path, each) : startsWith(each, path)));
}
