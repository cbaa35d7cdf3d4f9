import { groupBy } from '../../support/group-by.ts';
import { withoutSecrets } from '../../support/suspected-secrets.ts';
import { wrap } from '../../support/wrap.ts';
import type { Finding } from '../../validate/finding.ts';
import type { Severity } from '../../validate/rule.ts';
import { colour, count, indent, printable, showPath } from '../output/terminal.ts';

const PAINT: Record<Severity, (text: string) => string> = {
  error: colour.red,
  warning: colour.yellow,
  info: colour.cyan,
};
const FRAME_WIDTH = 70;
const LEAD_IN = 20;
/** How much of a line, on each side, is searched for what marks a secret. */
const MOST_CONTEXT = 1000;

/** The finding's line with its place underlined. Command lines in settings are long, so the line is cut to fit. */
function codeFrame({ at, line, column, severity }: Finding): string {
  const start = Math.max(at.offset - column + 1, at.offset - MOST_CONTEXT);
  const source = /.*/.exec(at.in.text.slice(start, at.offset + MOST_CONTEXT))?.[0] ?? '';
  const text = withoutSecrets(source, (secret) => '*'.repeat(secret.length));
  const shown = (part: string): string => printable(part.replaceAll('\t', '  '));
  const rest = text.slice(at.offset - start).slice(0, FRAME_WIDTH + 1);
  const whole = text.slice(0, at.offset - start).trimStart();
  const isCut = whole.length > LEAD_IN && whole.length + rest.length > FRAME_WIDTH;
  const before = shown(isCut ? `…${whole.slice(-LEAD_IN)}` : whole);
  const after = rest.slice(0, Math.max(FRAME_WIDTH - before.length, 1));
  const underline = '^'.repeat(Math.max(shown(after.slice(0, at.length)).length, 1));
  return [
    `${colour.dim(`${line} |`)} ${before}${shown(after)}${after === rest ? '' : '…'}`,
    `${colour.dim(`${' '.repeat(String(line).length)} |`)} ${' '.repeat(before.length)}${PAINT[severity](underline)}`,
  ].join('\n');
}

const placeOf = ({ file, line, column }: Finding): string => `${printable(showPath(file))}:${line}:${column}`;

export function formatFinding(finding: Finding): string {
  const { severity, rule, message } = finding;
  const label = `${severity === 'info' ? 'hint' : severity}[${rule}]`;
  return `${PAINT[severity](colour.bold(label))} ${placeOf(finding)}\n${wrap(message, '  ')}\n${indent(codeFrame(finding))}`;
}

/** Messages that differ only in their paths have one cause. */
const PATH = /\S*\/\S+/g;
const MOST_MESSAGES = 3;
const MOST_PLACES = 5;

function otherPlaces(lead: string, findings: readonly Finding[]): string[] {
  if (findings.length === 0) return [];
  const rest = findings.length - MOST_PLACES;
  const places = [...findings.slice(0, MOST_PLACES).map(placeOf), ...(rest > 0 ? [`and ${rest} more`] : [])];
  return [`  ${lead} in ${count(findings.length, 'more place')} (--all shows each):\n${indent(places.join('\n'), 4)}`];
}

/** The findings of one rule and severity: its first few messages in full, and where the others are. */
export function formatCause(findings: readonly Finding[]): string {
  const messages = [...groupBy(findings, ({ message }) => [message.replace(PATH, '')]).values()];
  const inFull = messages
    .slice(0, MOST_MESSAGES)
    .map(([first, ...repeats]) => [formatFinding(first as Finding), ...otherPlaces('The same', repeats)].join('\n'));
  return [inFull.join('\n\n'), ...otherPlaces('The like', messages.slice(MOST_MESSAGES).flat())].join('\n');
}
