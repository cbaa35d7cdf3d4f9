// Runs a hook's cases again with the payloads of the other agents that the project uses.
import { basename, join } from 'node:path';
import { readBytes } from '../claude/config/edit/atomic-write.ts';
import { isReadByOthers, signOf } from '../claude/config/other-agents.ts';
import type { Site } from '../claude/config/site.ts';
import { describeHandler } from '../claude/contract/handlers.ts';
import { payloadOf } from '../claude/contract/samples.ts';
import type { Scenario } from '../claude/contract/scenario.ts';
import { CODEX_HOOKS_FILE } from '../engines/agents/codex.ts';
import type { JsonObject } from '../support/json.ts';
import { fromCodex, fromCopilot, patchFromCopilot } from './agent-payloads.ts';
import type { HookUnderTest } from './hook-under-test.ts';
import type { HookResult } from './results.ts';
import type { ScratchProject } from './scratch-project.ts';
import { type Baseline, rerun, stops } from './stress/condition.ts';

type Shape = (payload: JsonObject) => JsonObject | undefined;

const SHAPES = { 'Codex CLI': [fromCodex], 'Copilot CLI': [fromCopilot, patchFromCopilot] };
type Agent = keyof typeof SHAPES;

/** Codex if its hooks file names the hook's script, and Copilot if the repository shows it in use. */
export function agentsOf({ handlers }: HookUnderTest, site: Site): Agent[] {
  const shared = handlers.filter(
    ({ source, handler, inModule }) => isReadByOthers(source) && handler.type === 'command' && !inModule,
  );
  const codexHooks = readBytes(join(site.projectDir, CODEX_HOOKS_FILE))?.toString() ?? '';
  const scripts = shared.flatMap(({ handler }) => describeHandler(handler).match(/\/[\w.-]+\.\w+(?=["'\s]|$)/g) ?? []);
  return [
    ...(scripts.some((script) => codexHooks.includes(`/${basename(script)}`)) ? ['Codex CLI' as const] : []),
    ...(shared.length > 0 && signOf('Copilot CLI', site) ? ['Copilot CLI' as const] : []),
  ];
}

const payloadIn = (scenario: Scenario, { site }: ScratchProject): JsonObject =>
  payloadOf(scenario, { ...site, transcriptPath: '' });

/** What goes differently for that agent. Its answers have their own form, so a stop is all that is compared. */
async function faultUnder(
  agent: Agent,
  shape: Shape,
  hook: HookUnderTest,
  { testCase, run }: Baseline,
): Promise<string[]> {
  const change = (scenario: Scenario, project: ScratchProject): Scenario => {
    const sent = shape(payloadIn(scenario, project));
    return sent && scenario.rawStdin === undefined ? { ...scenario, rawStdin: JSON.stringify(sent) } : scenario;
  };
  const { outcome } = await rerun(hook, testCase, { change });
  const hasFailed = ({ handlers }: typeof outcome): boolean => handlers.some(({ failed }) => failed);
  // Codex runs a call that a hook wants confirmed.
  const stopsNow = stops(outcome.verdict) && !(agent === 'Codex CLI' && outcome.verdict === 'ask');
  const stopped = stops(run.outcome.verdict);
  const fault =
    stopped === stopsNow
      ? hasFailed(outcome) && !hasFailed(run.outcome) && 'the hook fails'
      : `it is ${stopsNow ? 'stopped' : 'let through'}`;
  return fault ? [`Case "${testCase.name}": with ${agent}'s payload, ${fault}.`] : [];
}

/** A fault fails the hook only for Codex, for which someone registered it. */
export async function underAgents(
  agents: readonly Agent[],
  hook: HookUnderTest,
  baselines: readonly Baseline[],
): Promise<Pick<HookResult, 'failures' | 'warnings' | 'notes'>> {
  const remarks = { failures: [] as string[], warnings: [] as string[], notes: [] as string[] };
  for (const agent of agents) {
    const fits = ({ testCase, run }: Baseline, shape: Shape): boolean =>
      testCase.malformed === undefined && shape(payloadIn(run.scenario, run.project)) !== undefined;
    const sent = baselines.filter((each) => SHAPES[agent].some((shape) => fits(each, shape)));
    const runs = sent.flatMap((each) =>
      SHAPES[agent].filter((shape) => fits(each, shape)).map((shape) => faultUnder(agent, shape, hook, each)),
    );
    const faults = [...new Set((await Promise.all(runs)).flat())];
    remarks[agent === 'Codex CLI' ? 'failures' : 'warnings'].push(...faults);
    if (faults.length === 0 && sent.length > 0)
      remarks.notes.push(
        `With ${agent}'s payloads, the verdict is the same in ${sent.length} of its cases, all that apply.`,
      );
  }
  return remarks;
}
