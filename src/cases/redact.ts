import { redact } from '../../runtime/node/secrets.ts';

const PROBE = '=a1b2c3d4';

/** A copy of a value without its secrets: those inside texts, and the values of keys that are named like one. */
export function redacted<T>(value: T, key: string = ''): T {
  if (typeof value === 'string') return (redact(key + PROBE).endsWith(PROBE) ? redact(value) : '[redacted]') as T;
  if (Array.isArray(value)) return value.map((item) => redacted(item, key)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [redact(name), redacted(item, name)])) as T;
}
