import { type Command, InvalidArgumentError, Option } from 'commander';
import { currentSite } from '../../claude/config/site.ts';
import { outsideEnv } from '../../claude/config/trusted-path.ts';
import { UserError } from '../../support/user-error.ts';
import type { Report } from '../../validate/validate.ts';
import { EXIT, examples, print, printJson } from '../output/terminal.ts';
import { type Detail, formatText } from './text.ts';

const FORMATS = ['text', 'json', 'sarif', 'github'] as const;
type Format = (typeof FORMATS)[number];

interface Flags extends Detail {
  format: Format;
  json?: true;
  strict?: true;
  fix?: true;
  unsafe?: true;
  yes?: true;
  dryRun?: true;
  host: boolean;
  minVersion?: string;
  ignore?: string[];
}

function parseVersion(text: string): string {
  if (!/^\d+\.\d+\.\d+$/.test(text)) throw new InvalidArgumentError('Give a Claude Code version, such as 2.1.139.');
  return text;
}

async function printReport(report: Report, format: Format, detail: Detail): Promise<void> {
  if (format === 'text') return print(await formatText(report, detail));
  const { githubReport, jsonReport, sarifReport } = await import('./machine-formats.ts');
  if (format === 'github') print(githubReport(report, detail));
  else printJson(format === 'json' ? jsonReport(report) : sarifReport(report));
}

async function run(paths: string[], flags: Flags): Promise<void> {
  if (flags.dryRun && !flags.fix) throw new UserError('--dry-run shows what --fix would change. Give both.');
  if (flags.unsafe && !flags.fix) throw new UserError('--unsafe lets --fix change what a hook does. Give both.');
  const site = currentSite();
  const format = flags.json ? 'json' : flags.format;
  const host = flags.host
    ? (await import('../../engines/real/find-host.ts')).findHost(outsideEnv(site, paths))
    : undefined;
  const options = { site, paths, host, minVersion: flags.minVersion, ignore: flags.ignore };
  if (flags.fix) await (await import('./apply-fixes.ts')).fix(options, { ...flags, json: format !== 'text' });
  const report = await (await import('../../validate/validate.ts')).validate(options);
  const why = flags.host
    ? 'Claude Code was not found outside this repository (HOOKWRIGHT_CLAUDE can name it)'
    : 'of --no-host';
  if (!host && report.files > 0) report.notChecked.push(`what Claude Code's own validators say, because ${why}.`);
  await printReport(report, format, flags);
  const fails = report.findings.some(
    ({ severity }) => severity === 'error' || (flags.strict && severity === 'warning'),
  );
  process.exitCode = fails ? EXIT.findings : EXIT.fine;
}

export function register(program: Command): void {
  program
    .command('validate')
    .description('Find hooks that look installed and do nothing. Runs none of them.')
    .argument('[paths...]', 'files or folders to check (default: all that applies in this directory)')
    .addOption(new Option('--format <format>', 'how to report').choices(FORMATS).default('text'))
    .addOption(new Option('--json', 'the same as --format json').conflicts('format'))
    .option('--strict', 'fail on warnings too')
    .option('--hints', 'show the hints, which are otherwise only counted')
    .option('--all', 'show every finding in full, hints included')
    .option('--fix', 'apply the fixes that cannot change intent, and show the diff')
    .option('--unsafe', 'with --fix: also change what a hook does, after asking')
    .option('--dry-run', 'with --fix: show the diff and write nothing')
    .option('-y, --yes', 'with --fix --unsafe: do not ask')
    .option('--no-host', "do not ask Claude Code's own validators")
    .option('--min-version <version>', 'flag what this version of Claude Code lacks', parseVersion)
    .option('--ignore <rule>', 'silence a rule (repeatable)', (ids: string, earlier: string[] = []) => [
      ...earlier,
      ...ids.split(','),
    ])
    .addHelpText(
      'after',
      examples(
        'hookwright validate',
        'hookwright validate . --strict --format github',
        'hookwright validate --fix --unsafe',
      ),
    )
    .action(run);
}
