import { findHost } from '../../engines/real/find-host.ts';
import { tryInAgents } from '../../install/agents/trial.ts';
import { requireTrial } from '../../install/delivery/module-trial.ts';
import type { Layout } from '../../install/layout.ts';
import { readRecords } from '../../install/records.ts';
import type { PreparedHook } from '../../install/request.ts';
import { type Verification, verifyHooks } from '../../install/verify.ts';
import { wrap } from '../../support/wrap.ts';
import { printBriefResult } from '../output/brief-result.ts';
import { printHookResult } from '../output/hook-result.ts';
import { withProgress } from '../output/progress.ts';
import { colour, count, linesPrinted, print } from '../output/terminal.ts';
import { formatFinding } from '../validate/finding-text.ts';

export interface CheckOptions {
  /** False leaves the real Claude Code out. */
  host?: boolean;
  json?: boolean;
  verbose?: boolean;
}

/** Only Codex can fail the command, since the user asked for it. */
async function addAgentTrials(
  layout: Layout,
  hooks: readonly PreparedHook[],
  verification: Verification,
): Promise<void> {
  const records = readRecords(layout).hooks.filter(({ name }) => hooks.some(({ record }) => record.name === name));
  verification.agents = await tryInAgents(layout, records);
  for (const { agent, status, message } of verification.agents) {
    if (status === 'skipped') verification.notVerified.push(message);
    if (status === 'failed' && agent === 'codex') verification.status = 'failed';
  }
}

/** One hook's report fits a screen of this height, unless it has problems to show. */
const MOST_LINES = 40;

/** Shows how the checks went, and then `closing`. `linesAfter` is how many lines the caller will print below. */
export function printChecks(
  { findings, otherFindings, tests, agents = [] }: Verification,
  closing: string,
  { json, verbose }: CheckOptions,
  linesAfter: number = 0,
): void {
  if (json) return;
  print();
  for (const finding of findings) print(`${formatFinding(finding)}\n`);
  if (otherFindings > 0)
    print(wrap(`\`hookwright validate\` has ${count(otherFindings, 'finding')} about the rest of the configuration.`));
  const trials = agents
    .filter(({ status }) => status !== 'skipped')
    .map(({ status, message }) => (status === 'failed' ? colour.red(wrap(message)) : wrap(message)));
  const ending = [...trials, '', closing].join('\n');
  const room = tests.length > 1 ? Infinity : MOST_LINES - linesPrinted() - ending.split('\n').length - linesAfter;
  for (const result of tests) {
    if (verbose) printHookResult(result);
    else printBriefResult(result, room);
  }
  print(ending);
}

/** Validates and tests hooks that were just written. */
export async function checkHooks(
  layout: Layout,
  hooks: readonly PreparedHook[],
  options: CheckOptions,
): Promise<Verification> {
  const host = options.host === false ? undefined : findHost(layout.site.env);
  const verification = await withProgress(
    (onStep) => verifyHooks(layout, hooks, host, onStep),
    host && !options.json ? 'Testing on the simulator, then in the real Claude Code…' : undefined,
  );
  if (!host) {
    const why = options.host === false ? 'because of --no-host' : 'which was not found';
    verification.notVerified.unshift(
      `anything in the real Claude Code, ${why}. Run \`hookwright test --host\` for that.`,
    );
  }
  if (options.host !== false)
    await withProgress((onStep) => {
      onStep('Trying other agents');
      return addAgentTrials(layout, hooks, verification);
    });
  return verification;
}

/** Before anything is written, tries the hooks whose delivery needs that. Throws if the trial fails. */
export async function runTrial(layout: Layout, hooks: readonly PreparedHook[], options: CheckOptions): Promise<void> {
  const tried = hooks.filter(({ delivery }) => delivery.needsTrial);
  if (tried.length === 0) return;
  const result = await withProgress((onStep) => {
    onStep('Trying a module in the real Claude Code');
    return requireTrial(layout, tried, options.host === false);
  });
  if (!options.json) print(`${wrap(result)}\n`);
}
