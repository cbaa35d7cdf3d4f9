// The reports that programs read.
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { workTreeRoot } from '../../claude/config/repository.ts';
import { isInside } from '../../support/is-inside.ts';
import { packageVersion } from '../../support/package-files.ts';
import type { Finding } from '../../validate/finding.ts';
import { RULES } from '../../validate/rules/index.ts';
import type { Report } from '../../validate/validate.ts';
import { byCause, type Detail, formatSummary } from './text.ts';

/** From a folder, with forward slashes; absolute for a file outside it. */
export function reportedPath(file: string, from: string = process.cwd()): string {
  return isInside(from, file) ? relative(from, file).replaceAll(sep, '/') : file;
}

/** Code scanning and annotations place a path from the top of the repository, wherever the check was started. */
const repositoryPath = (file: string): string =>
  reportedPath(file, workTreeRoot(process.cwd()) ?? workTreeRoot(dirname(file)));

export function jsonReport({ findings, ...rest }: Report): object {
  const listed = findings.map(({ rule, severity, file, line, column, endLine, endColumn, message, fix, unsafeFix }) => {
    const place = { file: reportedPath(file), line, column, endLine, endColumn };
    return { rule, severity, ...place, message, fixable: Boolean(fix), unsafelyFixable: Boolean(!fix && unsafeFix) };
  });
  return { findings: listed, ...rest };
}

const SARIF_LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

function sarifLocation({ file, line, column, endLine, endColumn }: Finding): object {
  const path = repositoryPath(file);
  const uri = isAbsolute(path) ? pathToFileURL(path).href : path.split('/').map(encodeURIComponent).join('/');
  const region = { startLine: line, startColumn: column, endLine, endColumn };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

export function sarifReport({ findings, notChecked }: Report): object {
  const used = RULES.filter(({ id }) => findings.some(({ rule }) => rule === id));
  const rules = used.map(({ id, summary, explanation, severity }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: explanation },
    help: { text: explanation, markdown: explanation },
    defaultConfiguration: { level: SARIF_LEVELS[severity] },
  }));
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: used.findIndex(({ id }) => id === finding.rule),
    level: SARIF_LEVELS[finding.severity],
    message: { text: finding.message },
    locations: [sarifLocation(finding)],
  }));
  const notes = notChecked.map((note) => ({ level: 'note', message: { text: `Not checked: ${note}` } }));
  const run = {
    tool: { driver: { name: 'Hookwright', version: packageVersion(), rules } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notes }],
    columnKind: 'utf16CodeUnits',
    results,
  };
  return { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
}

const GITHUB_COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

function annotation({ severity, rule, file, line, column, endLine, endColumn, message }: Finding): string {
  // GitHub takes columns only for an annotation on one line.
  const place = line === endLine ? { line, col: column, endColumn } : { line, endLine };
  const properties = Object.entries({ file: repositoryPath(file), ...place, title: rule }).map(
    ([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `::${GITHUB_COMMANDS[severity]} ${properties.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}

export function githubReport(report: Report, detail: Detail): string {
  // A file's name must not start a workflow command, after a line break or in the older form, which counts anywhere.
  const notChecked = report.notChecked.map((note) => note.replace(/[\r\n]|(?<=##)(?=\[)|(?<=:)(?=:)/g, ' '));
  const annotations = byCause(report.findings, detail).flat().map(annotation);
  return [...annotations, formatSummary({ ...report, notChecked }, detail)].join('\n');
}
