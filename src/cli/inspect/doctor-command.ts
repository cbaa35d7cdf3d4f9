import type { Command } from 'commander';
import { currentSite } from '../../claude/config/site.ts';
import type { Check, Status } from '../../inspect/doctor/check.ts';
import { diagnose } from '../../inspect/doctor/diagnose.ts';
import { colour, count, EXIT, examples, indent, print, printable, printJson } from '../output/terminal.ts';
import { type InspectFlags, withInspectOptions } from './flags.ts';

const PAINT: Record<Status, (text: string) => string> = {
  ok: colour.green,
  problem: colour.red,
  warning: colour.yellow,
  skipped: colour.dim,
};
const STATUS_WIDTH = 9;

function formatCheck({ status, message, fix }: Check): string {
  const line = PAINT[status](status.padEnd(STATUS_WIDTH)) + printable(message);
  return fix ? `${line}\n${indent(`Fix: ${printable(fix)}`, STATUS_WIDTH)}` : line;
}

function formatChecks(checks: readonly Check[]): string {
  const amount = (wanted: Status): number => checks.filter(({ status }) => status === wanted).length;
  const summary = `${count(amount('problem'), 'problem')}, ${count(amount('warning'), 'warning')}.`;
  return `${checks.map(formatCheck).join('\n')}\n\n${summary} No hook was run: \`hookwright try\` does that.`;
}

export function register(program: Command): void {
  withInspectOptions(program.command('doctor'))
    .description('check that this machine can run these hooks')
    .addHelpText('after', examples('hookwright doctor', 'hookwright doctor --json'))
    .action(async ({ json, pluginDir }: InspectFlags) => {
      const checks = await diagnose(currentSite(process.cwd(), pluginDir));
      const ok = checks.every(({ status }) => status !== 'problem');
      if (json) printJson({ ok, checks });
      else print(formatChecks(checks));
      process.exitCode = ok ? EXIT.fine : EXIT.findings;
    });
}
