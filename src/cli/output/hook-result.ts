import type { CaseResult, HookResult, StressResult } from '../../cases/results.ts';
import { truncate } from '../../support/text.ts';
import { wrap, wrapLines } from '../../support/wrap.ts';
import { colour, count, indent, print, printable, showPath } from './terminal.ts';

/** What 80 columns leave beside a mark. */
const ROOM = 72;
const GIST_LENGTH = 62;
const KEPT_LINES = 8;
const MARKS = {
  passed: colour.green('pass'),
  failed: colour.red('FAIL'),
  skipped: colour.yellow('skip'),
  held: colour.green('pass'),
  posture: colour.green('pass'),
  warning: colour.yellow('warn'),
  exposed: colour.red('FAIL'),
};

/** Our own sentences are wrapped. What a hook printed keeps its lines. */
const fitted = (text: string): string => wrapLines(text, ROOM).join('\n');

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

/** A hook's text under a title. Of a long one, the start and the end, since an error may stand at either. */
function printText(title: string, text: string = '', isWhole: boolean = true): void {
  const lines = text.trim().split('\n');
  if (lines[0] === '') return;
  const left = lines.length - 2 * KEPT_LINES;
  if (!isWhole && left > 1) lines.splice(KEPT_LINES, left, `… ${left} more lines; --verbose shows them`);
  printDetails([`${title}:`, indent(lines.map((line) => (isWhole ? line : truncate(line, 500))).join('\n'))]);
}

function printStderr({ outcome, failures }: CaseResult): void {
  for (const { stderr = '' } of outcome?.handlers ?? [])
    if (!failures.some((failure) => failure.includes(stderr.trim()))) printText("The hook's stderr", stderr, false);
}

function printEverything({ outcome }: CaseResult): void {
  for (const { ran, why, exitCode, ms, stdout, stderr } of outcome?.handlers ?? []) {
    const ending = `${typeof exitCode === 'number' ? ` and ended with exit ${exitCode}` : ''}${ms ? ` after ${ms} ms` : ''}`;
    printDetails([ran ? `The hook ran${ending}.` : fitted(why)]);
    printText("The hook's stdout", stdout);
    printText("The hook's stderr", stderr);
  }
  printText('Claude reads', outcome?.claudeReads.join('\n'));
  printText('The user sees', outcome?.userSees.join('\n'));
}

function printCase(result: CaseResult, verbose: boolean): void {
  const seen = result.status === 'passed' && gist(result);
  print(`  ${MARKS[result.status]}  ${wrap(result.name, ' '.repeat(8)).trimStart()}`);
  if (seen) print(indent(colour.dim(seen), 8));
  printDetails(result.failures.map(fitted));
  if (verbose) printEverything(result);
  else if (result.status === 'failed') printStderr(result);
  if (result.status === 'skipped') printDetails([fitted(`${result.skipped} It holds on the simulator.`)]);
}

function printStress(results: readonly StressResult[]): void {
  const idle = results.filter(({ status, details }) => status === 'skipped' && details.length === 0);
  for (const { id, status, condition, details } of results.filter((each) => !idle.includes(each))) {
    print(`  ${MARKS[status]}  stress: ${condition}${status === 'exposed' ? colour.dim(` (${id})`) : ''}`);
    printDetails(details.map(fitted));
  }
  if (idle.length === 0) return;
  const which =
    idle.length === results.length
      ? 'no passing case starts a process'
      : `no case to rerun for ${idle.map(({ id }) => id).join(', ')}`;
  print(`  ${MARKS.skipped}  ${wrap(`stress: ${which}`, ' '.repeat(8)).trimStart()}`);
}

/** What went wrong, what may be wrong and what was not checked. */
export function printRemarks({ failures, warnings, notes }: Pick<HookResult, 'failures' | 'warnings' | 'notes'>): void {
  const lines = [
    ...failures.map((text) => [MARKS.failed, text]),
    ...warnings.map((text) => [MARKS.warning, text]),
    ...notes.map((text) => [colour.dim('note'), text]),
  ];
  for (const [mark, text = ''] of lines) print(`  ${mark}  ${indent(fitted(text), 8).trimStart()}`);
}

export function printHookResult(result: HookResult, verbose: boolean = false): void {
  const where = result.cases.some(({ engine }) => engine === 'host') ? 'in Claude Code' : 'on the simulator';
  const scope = result.cases.length > 0 ? `, ${count(result.cases.length, 'case')} ${where}` : '';
  const [name, about] = [printable(result.name), printable(showPath(result.file)) + scope];
  print(`${colour.bold(name)}${name.length + about.length < 80 ? ' ' : '\n  '}${colour.dim(about)}`);
  for (const each of result.cases) printCase(each, verbose);
  printStress(result.stress);
  printRemarks(result);
}
