// Whether Codex CLI and Copilot CLI run the project's hooks on this machine.
import { join } from 'node:path';
import { readBytes } from '../../claude/config/edit/atomic-write.ts';
import type { Site } from '../../claude/config/site.ts';
import { CODEX_HOOKS_FILE, codex, listCodexHooks } from '../../engines/agents/codex.ts';
import { findAgent } from '../../engines/agents/session.ts';
import { codexFile, runsInCodex, stateInCodex } from '../../install/agents/codex.ts';
import { type AgentTrial, tryInAgents } from '../../install/agents/trial.ts';
import { hooksIn } from '../../install/installed.ts';
import { type Layout, layoutFor } from '../../install/layout.ts';
import type { HookRecord } from '../../install/records.ts';
import { listed } from '../../support/listed.ts';
import { catchUserError } from '../../support/user-error.ts';
import { type Check, orFine, problem } from './check.ts';

/** Codex skips a hook that the user has not trusted, and says nothing. So it is asked, with a copy of their settings. */
async function trustChecks(layout: Layout, records: readonly HookRecord[]): Promise<Check[]> {
  const { env, homeDir } = layout.site;
  const program = findAgent(codex, env);
  if (!program || records.length === 0) return [];
  const configFile = join(env.CODEX_HOME || join(homeDir, '.codex'), 'config.toml');
  const found = await listCodexHooks(program, layout.root, readBytes(configFile)?.toString() ?? '', env);
  if (!found)
    return [{ status: 'skipped', message: `Codex CLI did not say which hooks it trusts. Check ${configFile}.` }];
  const faultOf = (record: HookRecord): string | undefined => {
    const own = found.hooks.filter(({ command }) => runsInCodex(record, command));
    if (own.length < (record.codex?.entries.length ?? 0)) return 'unloaded';
    if (own.some(({ trustStatus }) => trustStatus !== 'trusted')) return 'untrusted';
    return own.every(({ enabled }) => enabled) ? undefined : 'off';
  };
  const loadingFix =
    found.warnings[0] ?? 'Start Codex here and trust the folder. Check that features.hooks is not false.';
  const faults = [
    ['unloaded', 'does not load', loadingFix],
    ['untrusted', 'silently skips, as not trusted in its present form:', 'Review and trust it with /hooks in Codex.'],
    ['off', 'has switched off', 'Switch it on with /hooks in Codex.'],
  ].flatMap(([fault, words, fix]) => {
    const names = records.filter((record) => faultOf(record) === fault).map(({ name }) => name);
    return names.length > 0 ? problem(`Codex CLI ${words} ${listed(names, 'and')}.`, fix, codexFile(layout)) : [];
  });
  return orFine(
    faults,
    `Codex CLI loads and trusts ${listed(
      records.map(({ name }) => name),
      'and',
    )}.`,
  );
}

function trialCheck({ agent, status, message }: AgentTrial): Check {
  if (status !== 'failed') return { status: status === 'passed' ? 'ok' : 'skipped', message };
  return problem(message, `Do not rely on these hooks in this version of ${agent}. Upgrade it, and Hookwright.`);
}

export async function agentChecks(site: Site): Promise<Check[]> {
  const layout = layoutFor(site, 'project');
  // The module checks report a record that cannot be read.
  const hooks = catchUserError(
    () => hooksIn(layout),
    () => [],
  );
  const inState = (state: string): HookRecord[] =>
    hooks.filter((hook) => stateInCodex(hook) === state).map(({ record }) => record);
  const missing = inState('missing').map(({ name }) =>
    problem(
      `${name} was added for Codex CLI, but its entry is missing from ${CODEX_HOOKS_FILE}.`,
      `Run \`hookwright enable ${name}\`.`,
      codexFile(layout),
    ),
  );
  const trust = await trustChecks(layout, inState('registered'));
  const trials = await tryInAgents(
    layout,
    hooks.map(({ record }) => record),
  );
  return [...missing, ...trust, ...trials.map(trialCheck)];
}
