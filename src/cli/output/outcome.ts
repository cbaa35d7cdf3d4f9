import { type HandlerReport, type Outcome, VERDICT_MEANINGS } from '../../claude/contract/outcome.ts';
import { withoutSecrets } from '../../support/suspected-secrets.ts';
import { wrap, wrapLines } from '../../support/wrap.ts';
import { colour, indent, print, printable, showPath } from './terminal.ts';

const SHOWN_CHARACTERS = 4_000;
const MARGIN = ' '.repeat(11);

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
  const title = `${type === 'command' ? '' : `${type}: `}${clipped(withoutSecrets(handler).replace(/\s+/g, ' '), 200)}`;
  print(`  ${mark}  ${wrap(title, MARGIN).trimStart()}`);
  const lines = [
    ...(facts.length > 0 ? [colour.dim(wrap(facts.join(', '), MARGIN))] : []),
    ...(problems.some((problem) => problem.includes(why)) ? [] : [wrap(why, MARGIN)]),
    ...(stderr?.trim() && exitCode !== 2 ? [wrap(`stderr: ${clipped(stderr.trim(), 600)}`, MARGIN)] : []),
    ...problems.map((problem) => wrap(`problem: ${problem}`, MARGIN).replace('problem:', colour.yellow)),
  ];
  print(lines.join('\n'));
}

const fitted = (text: string): string => wrapLines(text, 78).join('\n');

export function printOutcome(outcome: Outcome): void {
  outcome.handlers.forEach(printHandler);
  if (outcome.handlers.length === 0) print('  No handler is registered for this event.');
  print(`\n${colour.bold('Verdict:')} ${outcome.verdict} (${VERDICT_MEANINGS[outcome.verdict]})`);
  if (outcome.halted) print('The turn ends here.');
  printSection('Claude reads', outcome.claudeReads.map(fitted));
  printSection('The user sees', outcome.userSees.map(fitted));
  printSection('The input becomes', [JSON.stringify(outcome.updatedInput, null, 2)]);
  printSection('Written to CLAUDE_ENV_FILE', [outcome.envFile]);
  for (const note of outcome.notes) print(wrap(note, 'note: ').replace('note:', colour.dim));
}
