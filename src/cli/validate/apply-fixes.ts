import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { applyFixes, type FixPlan, planFixes } from '../../validate/fix.ts';
import { type Report, type ValidateOptions, validate } from '../../validate/validate.ts';
import { count, printable } from '../output/terminal.ts';
import { reportedPath } from './machine-formats.ts';

/** One fix can uncover the next: a script is read only once its line ends are right. */
const MOST_ROUNDS = 5;

function describe({ changes, makeExecutable }: FixPlan): string[] {
  const patches = changes.map(({ file, before, after }) => {
    const path = reportedPath(file);
    return createTwoFilesPatch(path, path, before, after, '', '', { headerOptions: FILE_HEADERS_ONLY });
  });
  return [...patches, ...makeExecutable.map((file) => `chmod +x ${reportedPath(file)}\n`)].map(printable);
}

/** Applies the safe fixes. Gives the remaining findings, and a summary with the diff. */
export async function fix(options: ValidateOptions, dryRun: boolean): Promise<{ report: Report; account: string }> {
  const folders = [options.site.projectDir, ...(options.paths ?? [])];
  const lines: string[] = [];
  const skipped = new Set<string>();
  let report = await validate(options);
  let fixed = 0;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const plan = planFixes(report.findings, folders);
    for (const note of plan.skipped) skipped.add(printable(note));
    lines.push(...describe(plan));
    fixed += plan.fixed.length;
    if (dryRun || plan.fixed.length === 0) break;
    applyFixes(plan);
    report = await validate(options);
  }
  const result = dryRun
    ? `Would fix ${count(fixed, 'finding')}. Nothing was written.`
    : `Fixed ${count(fixed, 'finding')}.`;
  return { report, account: [...lines, ...skipped, fixed > 0 ? result : 'Nothing was fixed.'].join('\n') };
}
