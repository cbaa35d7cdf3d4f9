import { groupBy } from '../../support/group-by.ts';
import { wrap } from '../../support/wrap.ts';
import { type Finding, SEVERITY_ORDER } from '../../validate/finding.ts';
import type { Severity } from '../../validate/rule.ts';
import type { Report } from '../../validate/validate.ts';
import { colour, count } from '../output/terminal.ts';

/** How much to print. `all` includes the hints, and folds nothing. */
export interface Detail {
  hints?: boolean;
  all?: boolean;
}

/** The findings to print, by severity and rule, errors first. */
export function byCause(findings: readonly Finding[], { hints, all }: Detail): Finding[][] {
  const wanted = findings
    .filter(({ severity }) => hints || all || severity !== 'info')
    .toSorted((one, other) => SEVERITY_ORDER[one.severity] - SEVERITY_ORDER[other.severity]);
  return [...groupBy(wanted, ({ severity, rule }) => [`${severity} ${rule}`]).values()];
}

function nextSteps(findings: readonly Finding[], { hints, all }: Detail): string[] {
  const safe = findings.filter(({ fix }) => fix).length;
  const unsafe = findings.filter(({ fix, unsafeFix }) => !fix && unsafeFix).length;
  const hidden = hints || all ? [] : findings.filter(({ severity }) => severity === 'info');
  const lacking = hidden.some(({ isAboutThisMachine }) => isAboutThisMachine);
  return [
    safe > 0 && `--fix can repair ${count(safe, 'finding')}.`,
    unsafe > 0 && `--fix --unsafe can repair ${count(unsafe, safe > 0 ? 'more finding' : 'finding')}, and asks first.`,
    hidden.length > 0 && '--hints shows the hints.',
    lacking && 'Some hooks need things that this machine lacks: see `hookwright doctor`.',
  ].filter((line) => line !== false);
}

export function formatSummary(report: Report, detail: Detail = {}): string {
  const { findings, files, handlers, silenced, notRead, notChecked } = report;
  const amount = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  const counts = [count(amount('error'), 'error'), count(amount('warning'), 'warning'), count(amount('info'), 'hint')];
  const result = findings.length > 0 ? counts.join(', ') : 'no problems found';
  return [
    files === 0
      ? 'No hook configuration was found, so nothing was checked.'
      : `Checked ${count(handlers, 'handler')} in ${count(files, 'file')}: ${result}.`,
    ...(notRead > 0
      ? [`The scripts of ${count(notRead, 'handler')} were not read, so faults there are not found.`]
      : []),
    ...(silenced > 0 ? [`${count(silenced, 'finding')} silenced.`] : []),
    ...nextSteps(findings, detail),
    ...notChecked.map((note) => colour.dim(wrap(`Not checked: ${note}`, '', '  '))),
  ].join('\n');
}

export async function formatText(report: Report, detail: Detail): Promise<string> {
  const causes = byCause(report.findings, detail);
  if (causes.length === 0) return formatSummary(report, detail);
  const { formatCause, formatFinding } = await import('./finding-text.ts');
  const parts = detail.all ? causes.flat().map(formatFinding) : causes.map(formatCause);
  return [...parts, formatSummary(report, detail)].join('\n\n');
}
