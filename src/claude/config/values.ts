// Helpers for values that come from a user's file, and so may be anything.

import { isObject, type JsonObject } from '../../support/json.ts';
import type { ValuePath } from './model.ts';

export { isObject, type JsonObject };

export function valueAt(root: unknown, path: ValuePath): unknown {
  return path.reduce(
    (value: unknown, step) =>
      typeof value === 'object' && value && Object.hasOwn(value, step) ? (value as JsonObject)[step] : undefined,
    root,
  );
}

/** The items of a list, or none. */
export function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The members of an object, or none. */
export function entriesOf(value: unknown): [string, unknown][] {
  return isObject(value) ? Object.entries(value) : [];
}

/** Completes "… is": `the text "5"`, `a list`, `null`, `missing`. */
export function describeValue(value: unknown): string {
  if (value === undefined) return 'missing';
  if (typeof value === 'string') return value.length > 40 ? 'text' : `the text ${JSON.stringify(value)}`;
  if (Array.isArray(value)) return 'a list';
  return isObject(value) ? 'an object' : String(value);
}
