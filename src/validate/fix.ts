import { chmodSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { checkWritable, writeBytes } from '../claude/config/edit/atomic-write.ts';
import { isInside } from '../support/is-inside.ts';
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

function isUnder(folder: string, file: string): boolean {
  return isInside(realpathSync(folder), realpathSync(file));
}

/** Of edits that overlap, the first is applied; a second run of `--fix` takes up the other. */
function applied(text: string, edits: readonly Edit[]): { after: string; used: Set<Edit> } {
  const used = new Set<Edit>();
  let [after, end] = ['', 0];
  let last: Edit | undefined;
  for (const edit of edits.toSorted((one, other) => one.offset - other.offset)) {
    if (edit.offset < end || edit.offset === last?.offset) continue;
    after += text.slice(end, edit.offset) + edit.replacement;
    [end, last] = [edit.offset + edit.length, edit];
    used.add(edit);
  }
  return { after: after + text.slice(end), used };
}

function planEdits(plan: FixPlan, file: string, findings: readonly Finding[]): void {
  const edits = findings.flatMap(({ fix }) => (fix && 'replacement' in fix ? [fix] : []));
  const text = edits[0]?.in.text;
  if (text === undefined) return;
  const bytes = readFileSync(file);
  const mark = ['', '\uFEFF'].find((start) => bytes.equals(Buffer.from(start + text)));
  if (mark === undefined) {
    plan.skipped.push(`${file} was not changed: it is not saved as UTF-8, or it changed during the check.`);
    return;
  }
  const { after, used } = applied(text, edits);
  plan.changes.push({ file, before: mark + text, after: mark + after });
  plan.fixed.push(...findings.filter(({ fix }) => used.has(fix as Edit)));
}

/** What `--fix` would do. Only files under `folders` change, so that settings cannot steer it elsewhere. */
export function planFixes(findings: readonly Finding[], folders: readonly string[]): FixPlan {
  const plan: FixPlan = { changes: [], makeExecutable: [], fixed: [], skipped: [] };
  const byFile = new Map<string, Finding[]>();
  for (const finding of findings) {
    if (!finding.fix) continue;
    const file = realpathSync('makeExecutable' in finding.fix ? finding.fix.makeExecutable : finding.fix.in.file);
    byFile.set(file, [...(byFile.get(file) ?? []), finding]);
  }
  for (const [file, fixable] of byFile) {
    if (!folders.some((folder) => isUnder(folder, file))) {
      plan.skipped.push(`${file} was not changed: it lies outside the project. Name it or its folder to fix it.`);
      continue;
    }
    planEdits(plan, file, fixable);
    const notExecutable = fixable.filter(({ fix }) => fix && 'makeExecutable' in fix);
    if (notExecutable.length > 0) plan.makeExecutable.push(file);
    plan.fixed.push(...notExecutable);
  }
  return plan;
}

export function applyFixes({ changes, makeExecutable }: FixPlan): void {
  for (const { file } of changes) checkWritable(file);
  for (const { file, after } of changes) writeBytes(file, Buffer.from(after), statSync(file).mode);
  for (const file of makeExecutable) {
    const { mode } = statSync(file);
    // Adds the executable bit wherever the read bit is set.
    chmodSync(file, mode | ((mode & 0o444) >> 2));
  }
}
