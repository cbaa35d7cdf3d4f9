import type { Finding } from '../../validate/finding.ts';
import type { Severity } from '../../validate/rule.ts';
import type { Report } from '../../validate/validate.ts';
import { colour, count, indent, printable, showPath } from '../output/terminal.ts';

const PAINT: Record<Severity, (text: string) => string> = {
  error: colour.red,
  warning: colour.yellow,
  info: colour.cyan,
};
const FRAME_WIDTH = 110;
const LEAD_IN = 40;

/** The finding's line with its place underlined. Command lines in settings are long, so the line is cut to fit. */
function codeFrame({ at, line, column, severity }: Finding): string {
  const { text } = at.in;
  const shown = (part: string): string => printable(part.replaceAll('\t', '  '));
  const rest = /.*/.exec(text.slice(at.offset, at.offset + FRAME_WIDTH + 1))?.[0] ?? '';
  const whole = text.slice(at.offset - column + 1, at.offset).trimStart();
  const isCut = whole.length > LEAD_IN && whole.length + rest.length > FRAME_WIDTH;
  const before = shown(isCut ? `…${whole.slice(-LEAD_IN)}` : whole);
  const after = rest.slice(0, Math.max(FRAME_WIDTH - before.length, 1));
  const underline = '^'.repeat(Math.max(shown(after.slice(0, at.length)).length, 1));
  return [
    `${colour.dim(`${line} |`)} ${before}${shown(after)}${after === rest ? '' : '…'}`,
    `${colour.dim(`${' '.repeat(String(line).length)} |`)} ${' '.repeat(before.length)}${PAINT[severity](underline)}`,
  ].join('\n');
}

export function formatFinding(finding: Finding): string {
  const { severity, rule, file, line, column, message } = finding;
  const heading = `${PAINT[severity](colour.bold(`${severity}[${rule}]`))} ${printable(showPath(file))}:${line}:${column}`;
  return `${heading}\n${indent(printable(message))}\n${indent(codeFrame(finding))}`;
}

export function formatSummary({ findings, files, handlers, silenced, notChecked }: Report): string {
  const amount = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  const counts = [count(amount('error'), 'error'), count(amount('warning'), 'warning'), count(amount('info'), 'hint')];
  const result = findings.length > 0 ? counts.join(', ') : 'no problems found';
  const fixable = findings.filter(({ fix }) => fix).length;
  return [
    files === 0
      ? 'No hook configuration was found, so nothing was checked.'
      : `Checked ${count(handlers, 'handler')} in ${count(files, 'file')}: ${result}.`,
    ...(silenced > 0 ? [`${count(silenced, 'finding')} silenced.`] : []),
    ...(fixable > 0 ? [`--fix can repair ${count(fixable, 'finding')}.`] : []),
    ...notChecked.map((note) => colour.dim(`Not checked: ${printable(note)}`)),
  ].join('\n');
}

export function formatText(report: Report): string {
  return [...report.findings.map(formatFinding), formatSummary(report)].join('\n\n');
}
