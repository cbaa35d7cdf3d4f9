// Refreshes the cases that Hookwright wrote, in a file that may also hold a user's.
import { isNode, isSeq, parseDocument, visit } from 'yaml';
import { CASES_SUFFIX } from '../cases/case-schema.ts';
import type { HookFile } from '../spec/built-hook.ts';
import { fingerprint } from './records.ts';

/** Fingerprints of each case's value, by its name, and of the `handler` key. Layout and comments do not count. */
export type CaseParts = Record<string, string>;

const HANDLER_PART = '/handler';

const partOf = (value: unknown): string => fingerprint(JSON.stringify(value ?? null));

function hasAnchor(item: unknown): boolean {
  const anchors: unknown[] = [];
  if (isNode(item)) visit(item, { Value: (_, { anchor }) => void anchors.push(anchor) });
  return anchors.some(Boolean);
}

export function isCaseFile({ path }: Pick<HookFile, 'path'>): boolean {
  return path.endsWith(CASES_SUFFIX);
}

export function casePartsOf(text: string): CaseParts {
  const { handler, cases } = parseDocument(text).toJS() as { handler?: unknown; cases: { name: string }[] };
  const parts = cases.map((each) => [each.name, partOf(each)]);
  return Object.fromEntries(handler === undefined ? parts : [[HANDLER_PART, partOf(handler)], ...parts]);
}

/**
 * Replaces the unedited cases in `current` by those of `next`. Cases that the user added, changed or deleted are
 * left that way. Undefined when `current` is no case file.
 */
export function mergeCases(current: string, written: CaseParts, next: string): string | undefined {
  const document = parseDocument(current, { merge: true });
  const list = document.get('cases');
  if (document.errors.length > 0 || !isSeq(list)) return undefined;
  let before: { handler?: unknown; cases: ({ name?: string } | null)[] };
  try {
    before = document.toJS();
  } catch {
    return undefined;
  }
  const wanted = parseDocument(next).toJS() as { handler?: unknown; cases: { name: string }[] };

  const staying = list.items.flatMap((item, at) => {
    const found = before.cases[at];
    const isUntouched = written[found?.name ?? ''] === partOf(found);
    // Another case may refer to one that has an anchor.
    if (!isUntouched || hasAnchor(item)) return [item];
    const successor = wanted.cases.find(({ name }) => name === found?.name);
    if (!successor) return [];
    return [partOf(successor) === partOf(found) ? item : document.createNode(successor)];
  });
  const isNew = ({ name }: { name: string }): boolean =>
    !Object.hasOwn(written, name) && !before.cases.some((found) => found?.name === name);
  list.items = [...staying, ...wanted.cases.filter(isNew).map((each) => document.createNode(each))];

  if (partOf(before.handler) === (written[HANDLER_PART] ?? partOf(undefined))) {
    if (wanted.handler === undefined) document.delete('handler');
    else if (partOf(wanted.handler) !== partOf(before.handler)) document.set('handler', wanted.handler);
  }
  return partOf(document.toJS()) === partOf(before) ? current : document.toString({ lineWidth: 0 });
}
