import type { Ignore } from 'ignore';

/** Stands in for the `ignore` package in the copied runtime, so that only a hook that matches paths loads it. */
export default function ignore(): Ignore {
  return require('./ignore.cjs')();
}
