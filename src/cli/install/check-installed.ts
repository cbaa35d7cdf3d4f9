import { findHost } from '../../engines/real/find-host.ts';
import { tryInAgents } from '../../install/agents/trial.ts';
import { requireTrial } from '../../install/delivery/module-trial.ts';
import type { Layout } from '../../install/layout.ts';
import { readRecords } from '../../install/records.ts';
import type { PreparedHook } from '../../install/request.ts';
import { type Verification, verifyHooks } from '../../install/verify.ts';
import { wrap } from '../../support/wrap.ts';
import { printHookResult } from '../output/hook-result.ts';
import { colour, count, print } from '../output/terminal.ts';
import { formatFinding } from '../validate/text.ts';

export interface CheckOptions {
  /** False leaves the real Claude Code out. */
  host?: boolean;
  json?: boolean;
}

function printVerification({ findings, otherFindings, tests, agents = [] }: Verification): void {
  for (const finding of findings) print(`${formatFinding(finding)}\n`);
  if (otherFindings > 0)
    print(
      `${wrap(`\`hookwright validate\` has ${count(otherFindings, 'finding')} about the rest of the configuration.`)}\n`,
    );
  for (const result of tests) printHookResult(result);
  for (const { status, message } of agents)
    if (status !== 'skipped') print(status === 'failed' ? colour.red(wrap(message)) : wrap(message));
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

/** Validates and tests hooks that were just written, and shows how that went. */
export async function checkHooks(
  layout: Layout,
  hooks: readonly PreparedHook[],
  options: CheckOptions,
): Promise<Verification> {
  const host = options.host === false ? undefined : findHost(layout.site.env);
  if (!options.json)
    print(`\nValidating, then testing on the simulator${host ? ' and in the real Claude Code' : ''}.\n`);
  const verification = await verifyHooks(layout, hooks, host);
  if (!host) {
    const why = options.host === false ? 'because of --no-host' : 'which was not found';
    verification.notVerified.unshift(
      `anything in the real Claude Code, ${why}. Run \`hookwright test --host\` for that.`,
    );
  }
  if (options.host !== false) await addAgentTrials(layout, hooks, verification);
  if (!options.json) printVerification(verification);
  return verification;
}

/** Before anything is written, tries the hooks whose delivery needs that. Throws if the trial fails. */
export async function runTrial(layout: Layout, hooks: readonly PreparedHook[], options: CheckOptions): Promise<void> {
  const tried = hooks.filter(({ delivery }) => delivery.needsTrial);
  if (tried.length === 0) return;
  const result = await requireTrial(layout, tried, options.host === false);
  if (!options.json) print(`${wrap(result)}\n`);
}
