import type { HandlerReport, Outcome, Verdict } from '../../claude/contract/outcome.ts';
import { colour, indent, print, printable, showPath } from './terminal.ts';

const MEANINGS: Readonly<Record<Verdict, string>> = {
  block: 'the hooks stop the action',
  ask: 'the user is asked first',
  defer: 'the call is put off',
  approve: 'it goes ahead without a prompt',
  none: 'no hook stops it',
};
const SHOWN_CHARACTERS = 4_000;

export function clipped(text: string, limit: number = SHOWN_CHARACTERS): string {
  const rest = text.length - limit;
  return printable(rest > 0 ? `${text.slice(0, limit)}… (${rest.toLocaleString('en')} more characters)` : text);
}

export function printSection(title: string, texts: readonly (string | undefined)[], width: number = 0): void {
  const shown = texts.flatMap((text) => text?.trim() || []);
  if (shown.length > 0)
    print(indent(`${colour.bold(`${title}:`)}\n${indent(shown.map((text) => clipped(text)).join('\n'))}`, width));
}

function printHandler(report: HandlerReport): void {
  const { type, handler, source, ran, why, failed, problems, exitCode, stderr, ms } = report;
  const mark = ran ? (failed ? colour.red('failed ') : colour.green('ran    ')) : colour.dim('not run');
  const facts = [
    source && showPath(source),
    typeof exitCode === 'number' && `exit ${exitCode}`,
    ms !== undefined && `${ms} ms`,
  ].filter(Boolean);
  print(`  ${mark}  ${type === 'command' ? '' : `${type}: `}${clipped(handler.replace(/\s+/g, ' '), 200)}`);
  const lines = [
    ...(facts.length > 0 ? [colour.dim(printable(facts.join(', ')))] : []),
    ...(problems.some((problem) => problem.includes(why)) ? [] : [printable(why)]),
    ...(stderr?.trim() && exitCode !== 2 ? [`stderr: ${clipped(stderr.trim(), 600)}`] : []),
    ...problems.map((problem) => `${colour.yellow('problem:')} ${printable(problem)}`),
  ];
  print(indent(lines.join('\n'), 11));
}

export function printOutcome(outcome: Outcome): void {
  outcome.handlers.forEach(printHandler);
  if (outcome.handlers.length === 0) print('  No handler is registered for this event.');
  print(`\n${colour.bold('Verdict:')} ${outcome.verdict} (${MEANINGS[outcome.verdict]})`);
  if (outcome.halted) print('The turn ends here.');
  printSection('Claude reads', outcome.claudeReads);
  printSection('The user sees', outcome.userSees);
  printSection('The input becomes', [JSON.stringify(outcome.updatedInput, null, 2)]);
  printSection('Written to CLAUDE_ENV_FILE', [outcome.envFile]);
  for (const note of outcome.notes) print(`${colour.dim('note:')} ${printable(note)}`);
}
