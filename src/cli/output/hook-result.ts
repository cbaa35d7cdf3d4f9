import type { CaseResult, HookResult, StressResult } from '../../cases/results.ts';
import { truncate } from '../../support/text.ts';
import { wrap, wrapLines } from '../../support/wrap.ts';
import { colour, count, indent, print, printable, showPath } from './terminal.ts';

/** What 80 columns leave beside a mark. */
const ROOM = 72;
const GIST_LENGTH = 62;
const MARKS = {
  passed: colour.green('pass'),
  failed: colour.red('FAIL'),
  skipped: colour.yellow('skip'),
  held: colour.green('pass'),
  posture: colour.green('pass'),
  warning: colour.yellow('warn'),
  exposed: colour.red('FAIL'),
};

function printDetails(details: readonly string[]): void {
  for (const detail of details) print(indent(printable(detail), 8));
}

/** What a passed case saw, on one line. */
function gist({ outcome }: CaseResult): string {
  const [said] = [...(outcome?.claudeReads ?? []), ...(outcome?.userSees ?? [])];
  const text = (said ?? '')
    .replace(/<\/?[\w-]+(?: [^>]*)?>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
  const short = truncate(text, GIST_LENGTH);
  const what = outcome?.verdict === 'none' ? outcome.updatedInput && 'rewrite' : outcome?.verdict;
  return printable([what, short].filter(Boolean).join(': '));
}

function printCase(result: CaseResult): void {
  const seen = result.status === 'passed' && gist(result);
  print(`  ${MARKS[result.status]}  ${wrap(result.name, ' '.repeat(8)).trimStart()}`);
  if (seen) print(indent(colour.dim(seen), 8));
  printDetails(result.failures);
  if (result.status === 'skipped')
    printDetails([wrapLines(`${result.skipped} It holds on the simulator.`, ROOM).join('\n')]);
}

function printStress(results: readonly StressResult[]): void {
  const idle = results.filter(({ status, details }) => status === 'skipped' && details.length === 0);
  for (const { id, status, condition, details } of results.filter((each) => !idle.includes(each))) {
    print(`  ${MARKS[status]}  stress: ${condition}${status === 'exposed' ? colour.dim(` (${id})`) : ''}`);
    printDetails(details);
  }
  if (idle.length === 0) return;
  const which =
    idle.length === results.length
      ? 'no passing case starts a process'
      : `no case to rerun for ${idle.map(({ id }) => id).join(', ')}`;
  print(`  ${MARKS.skipped}  stress: ${which}`);
}

/** What went wrong, what may be wrong and what was not checked. */
export function printRemarks({ failures, warnings, notes }: Pick<HookResult, 'failures' | 'warnings' | 'notes'>): void {
  const lines = [
    ...failures.map((text) => [MARKS.failed, text]),
    ...warnings.map((text) => [MARKS.warning, text]),
    ...notes.map((text) => [colour.dim('note'), text]),
  ];
  for (const [mark, text = ''] of lines) print(`  ${mark}  ${indent(printable(text), 8).trimStart()}`);
}

export function printHookResult(result: HookResult): void {
  const where = result.cases.some(({ engine }) => engine === 'host') ? 'in Claude Code' : 'on the simulator';
  const scope = result.cases.length > 0 ? `, ${count(result.cases.length, 'case')} ${where}` : '';
  const [name, about] = [printable(result.name), printable(showPath(result.file)) + scope];
  print(`${colour.bold(name)}${name.length + about.length < 80 ? ' ' : '\n  '}${colour.dim(about)}`);
  result.cases.forEach(printCase);
  printStress(result.stress);
  printRemarks(result);
}
