// Applies fixes to drafts of the files, and writes the result. `plan-fixes.ts` chooses the fixes.
import { chmodSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { checkWritable, writeBytes } from '../claude/config/edit/atomic-write.ts';
import type { Drafts } from '../support/drafts.ts';
import { isInside } from '../support/is-inside.ts';
import { UserError } from '../support/user-error.ts';
import type { Finding } from './finding.ts';
import type { Edit } from './rule.ts';

export interface FixPlan {
  /** Whole files, with their byte-order marks. */
  changes: { file: string; before: string; after: string }[];
  makeExecutable: string[];
  fixed: Finding[];
  /** Fixes that are left out, and why. */
  skipped: string[];
}

export function editsOf({ fix, unsafeFix = [] }: Finding): readonly Edit[] {
  return fix ? ('replacement' in fix ? [fix] : []) : unsafeFix;
}

/** The real path of the one file that a finding's fix changes. */
export function fileChangedBy(finding: Finding): string {
  const { fix } = finding;
  return realpathSync(fix && 'makeExecutable' in fix ? fix.makeExecutable : (editsOf(finding)[0] as Edit).in.file);
}

/** Why a fix may not be applied, if so. Only files under `folders` change, so that settings cannot steer it elsewhere. */
export function obstacleTo(finding: Finding, drafts: Drafts, folders: readonly string[]): string | undefined {
  const file = fileChangedBy(finding);
  if (!folders.some((folder) => isInside(realpathSync(folder), file)))
    return `${file} was not changed: it lies outside the project. Name it or its folder to fix it.`;
  const text = editsOf(finding)[0]?.in.text;
  if (text === undefined || drafts.has(file)) return undefined;
  const bytes = readFileSync(file);
  if (['', '\uFEFF'].some((mark) => bytes.equals(Buffer.from(mark + text)))) return undefined;
  return `${file} was not changed: it is not saved as UTF-8, or it changed during the check.`;
}

const touches = (one: Edit, other: Edit): boolean =>
  one.offset <= other.offset + other.length && other.offset <= one.offset + one.length;

/** The drafts after the findings' fixes. Of fixes that touch each other, only the first is applied. */
export function withFixes(drafts: Drafts, findings: readonly Finding[]): { drafts: Drafts; applied: Finding[] } {
  const byFile = new Map<string, Edit[]>();
  const applied = findings.filter((finding) => {
    const [file, edits] = [fileChangedBy(finding), editsOf(finding)];
    const taken = byFile.get(file) ?? [];
    const fits = edits.every((edit) => !taken.some((other) => touches(edit, other)));
    if (fits) byFile.set(file, [...taken, ...edits]);
    return fits;
  });
  const changed = new Map(drafts);
  for (const [file, edits] of byFile) {
    const mark = (drafts.get(file) ?? readFileSync(file, 'utf8')).startsWith('\uFEFF') ? '\uFEFF' : '';
    let text = edits[0]?.in.text ?? '';
    for (const { offset, length, replacement } of edits.toSorted((one, other) => other.offset - one.offset))
      text = text.slice(0, offset) + replacement + text.slice(offset + length);
    changed.set(file, mark + text);
  }
  return { drafts: changed, applied };
}

export function applyFixes({ changes, makeExecutable }: FixPlan): void {
  for (const { file, before } of changes) {
    checkWritable(file);
    if (readFileSync(file, 'utf8') !== before)
      throw new UserError(`${file} has changed since it was checked, so nothing was written. Run the command again.`);
  }
  for (const { file, after } of changes) writeBytes(file, Buffer.from(after), statSync(file).mode);
  for (const file of makeExecutable) {
    const { mode } = statSync(file);
    // Adds the executable bit wherever the read bit is set.
    chmodSync(file, mode | ((mode & 0o444) >> 2));
  }
}
