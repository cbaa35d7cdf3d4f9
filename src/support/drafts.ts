// Lets a check see files as they would be after a change, without writing them.
import { AsyncLocalStorage } from 'node:async_hooks';
import { readFileSync, realpathSync } from 'node:fs';

/** New texts, by the real paths of files that exist. */
export type Drafts = ReadonlyMap<string, string>;

const current = new AsyncLocalStorage<Drafts>();

export const withDrafts = <Result>(drafts: Drafts, work: () => Result): Result => current.run(drafts, work);

/** A file's draft, if it has one under `withDrafts`, or else the file. */
export function readDraftOrFile(file: string): Buffer {
  const draft = current.getStore()?.get(realpathSync(file));
  return draft === undefined ? readFileSync(file) : Buffer.from(draft);
}
