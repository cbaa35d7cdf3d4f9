/** The classes of JSON value that Claude Code's settings checks tell apart. `missing` is a key left out. */
export type ValueKind =
  'missing' | 'null' | 'boolean' | 'zero' | 'negative' | 'fraction' | 'number' | 'word' | 'text' | 'list' | 'object';

/** What one setting may be. The build derives these from the pinned SDK, into generated/settings.ts. */
export interface SettingShape {
  /** Its type, in words. */
  expected: string;
  /** The kinds of value for which Claude Code skips the whole file. It tolerates many other wrong types. */
  refuses: ValueKind[];
  /** Texts that are accepted even though their kind is refused. */
  choices?: string[];
  members?: Record<string, SettingShape>;
  /** For every item of a list, or every value of an object with free keys. */
  each?: SettingShape;
}

export function kindOf(value: unknown): ValueKind {
  if (value === undefined) return 'missing';
  if (value === null) return 'null';
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value === 'string') return /^[\w-]+$/.test(value) ? 'word' : 'text';
  if (typeof value !== 'number') return Array.isArray(value) ? 'list' : 'object';
  if (value <= 0) return value === 0 ? 'zero' : 'negative';
  return Number.isInteger(value) ? 'number' : 'fraction';
}
