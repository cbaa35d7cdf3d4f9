import { sep } from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { wrap } from '../../support/wrap.ts';
import { applyFixes, type FixPlan } from '../../validate/fix.ts';
import { planFixes } from '../../validate/plan-fixes.ts';
import type { ValidateOptions } from '../../validate/validate.ts';
import { isConfirmed } from '../install/confirm-plan.ts';
import { count, print, printable } from '../output/terminal.ts';
import { reportedPath } from './machine-formats.ts';

export interface FixOptions {
  unsafe?: boolean;
  yes?: boolean;
  dryRun?: boolean;
  /** Whether a program reads stdout, so that the diff goes to stderr and nothing is asked. */
  json?: boolean;
}

function describe({ changes, makeExecutable, skipped }: FixPlan): string[] {
  const patches = changes.map(({ file, before, after }) => {
    const path = reportedPath(file);
    return createTwoFilesPatch(path, path, before, after, '', '', { headerOptions: FILE_HEADERS_ONLY });
  });
  return [
    ...[...patches, ...makeExecutable.map((file) => `chmod +x ${reportedPath(file)}\n`)].map(printable),
    ...skipped.map((note) => wrap(note.replace(process.cwd() + sep, ''), '', '  ')),
  ];
}

/** Shows the fixes as a diff, and writes them. It asks first if one of them changes what a hook does. */
export async function fix(options: ValidateOptions, flags: FixOptions): Promise<void> {
  const say = (text: string): void => print(text, flags.json ? 'stderr' : 'stdout');
  const plan = await planFixes(options, flags.unsafe);
  for (const part of describe(plan)) say(part);
  const amount = count(plan.fixed.length, 'finding');
  if (plan.fixed.length === 0) return say('Nothing was fixed.\n');
  if (flags.dryRun) return say(`Would fix ${amount}. Nothing was written.\n`);
  const isSafe = plan.fixed.every((finding) => finding.fix);
  if (!isSafe && !(await isConfirmed(flags))) return say('Nothing was written.\n');
  applyFixes(plan);
  say(`Fixed ${amount}.${isSafe ? '' : ' The hooks now act differently: check with `hookwright try`.'}\n`);
}
