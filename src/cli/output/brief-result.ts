import type { HookResult } from '../../cases/results.ts';
import { truncate } from '../../support/text.ts';
import { wrap } from '../../support/wrap.ts';
import { printHookResult, printRemarks } from './hook-result.ts';
import { colour, count, print, printable } from './terminal.ts';

/** What 80 columns leave beside a mark. */
const LONGEST_NAME = 72;

/**
 * A hook's cases, one on each line. Passed cases that do not fit `room` lines are counted instead. A hook that failed
 * gets the report of `test`, whatever its length.
 */
export function printBriefResult(result: HookResult, room: number): void {
  const { name, cases, status, failures, warnings, notes } = result;
  if (status === 'failed' || status === 'error') {
    printHookResult(result);
    return;
  }
  const where = cases.some(({ engine }) => engine === 'host') ? 'in Claude Code' : 'on the simulator';
  print(`${colour.bold(printable(name))}, ${count(cases.length, 'case')} ${where}`);
  const remarks = [...failures, ...warnings, ...notes].flatMap((text) => wrap(text, ' '.repeat(8)).split('\n'));
  const excess = 1 + cases.length + remarks.length - room;
  const folded = excess > 0 ? cases.filter((each) => each.status === 'passed').slice(-excess - 1) : [];
  for (const each of cases.filter((one) => !folded.includes(one))) {
    const mark = each.status === 'passed' ? colour.green('pass') : colour.yellow('skip');
    print(`  ${mark}  ${truncate(printable(each.name), LONGEST_NAME)}`);
  }
  if (folded.length > 0)
    print(
      `  ${colour.green('pass')}  ${count(folded.length, folded.length < cases.length ? 'more case' : 'case')}, which \`hookwright test\` lists`,
    );
  printRemarks(result);
}
