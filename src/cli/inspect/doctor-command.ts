import type { Command } from 'commander';
import { currentSite } from '../../claude/config/site.ts';
import type { Check, Status } from '../../inspect/doctor/check.ts';
import { diagnose } from '../../inspect/doctor/diagnose.ts';
import { wrap } from '../../support/wrap.ts';
import { colour, count, EXIT, examples, print, printJson } from '../output/terminal.ts';
import { type InspectFlags, withInspectOptions } from './flags.ts';

const PAINT: Record<Status, (text: string) => string> = {
  ok: colour.green,
  problem: colour.red,
  warning: colour.yellow,
  skipped: colour.dim,
};
const MARGIN = ' '.repeat(9);

function formatCheck({ status, message, fix }: Check): string {
  const text = wrap(fix ? `${message}\nFix: ${fix}` : message, status.padEnd(MARGIN.length));
  return text.replace(status, PAINT[status]);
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
