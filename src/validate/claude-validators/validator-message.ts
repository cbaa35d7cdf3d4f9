import type { Source, ValuePath } from '../../claude/config/model.ts';
import { isObject, valueAt } from '../../claude/config/values.ts';
import type { SanitisedCopy } from './sanitised-copy.ts';

/** Something that one of Claude Code's validators says about a file. */
export interface ValidatorMessage {
  source: Source;
  path: ValuePath;
  text: string;
}

/** One of Claude Code's validators. */
export interface ClaudeValidator {
  name: string;
  /** Undefined when this version gives no answer that can be read. */
  complaints(): Promise<ValidatorMessage[] | undefined>;
  /** Whether Claude Code refuses to load the file at all. */
  refuses(source: Source): Promise<boolean>;
}

export const startsWith = (path: ValuePath, start: ValuePath): boolean =>
  start.every((step, index) => String(step) === String(path[index]));

/** Claude Code joins a path with dots, and keys can have dots of their own. */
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
export function isAboutCopy(path: ValuePath, { replaced }: SanitisedCopy): boolean {
  return replaced.some((each) => (path[0] === 'hooks' ? startsWith(path, each) : startsWith(each, path)));
}
