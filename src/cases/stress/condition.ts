import { hasTrait } from '../../claude/contract/event-traits.ts';
import { EVENTS } from '../../claude/contract/events.ts';
import type { Verdict } from '../../claude/contract/outcome.ts';
import type { Case } from '../case-schema.ts';
import { onFreeCore } from '../cpu-limit.ts';
import type { HookUnderTest } from '../hook-under-test.ts';
import type { StressResult } from '../results.ts';
import { type CaseRun, simulateCase, type Variation } from '../run-case.ts';

/** A case that passes under normal conditions, with that run. */
export interface Baseline {
  testCase: Case;
  run: CaseRun;
}

/** The hook under stress. */
export interface Subject {
  hook: HookUnderTest;
  /** The passing cases in which the hook runs and gets a well-formed payload. */
  baselines: Baseline[];
  /** Whether the hook fails open or closed, according to its own `malformed` case. */
  onFailure?: 'open' | 'closed';
}

/** The result of one rerun under a stress condition. */
export interface Finding {
  status: Exclude<StressResult['status'], 'skipped'>;
  details: string[];
}

export const HELD: Finding = { status: 'held', details: [] };

export const stops = (verdict: Verdict | undefined): boolean =>
  verdict === 'block' || verdict === 'ask' || verdict === 'defer';

/** Whether the hook blocks an action in this case. Stop hooks do not count: they cannot fail closed. */
export function guards({ run: { outcome, scenario } }: Baseline): boolean {
  return stops(outcome.verdict) && !EVENTS[scenario.event].ignoresOnFailure;
}

export function mayBlockOnFailure({ baselines, onFailure }: Subject): boolean {
  return (
    onFailure === 'closed' ||
    baselines.some((each) => guards(each) || hasTrait(each.run.scenario.event, 'blocksOnFailure'))
  );
}

export function finding(status: Finding['status'], { testCase }: Baseline, ...details: string[]): Finding {
  return { status, details: [`Case "${testCase.name}": ${details[0]}`, ...details.slice(1)] };
}

export function rerun(hook: HookUnderTest, testCase: Case, variation?: Variation): Promise<CaseRun> {
  return onFreeCore(() => simulateCase(hook, testCase, variation));
}

/** For a condition under which nothing may change. */
export function unchanged(
  baseline: Baseline,
  { failures }: CaseRun,
  advice: string,
  status: Finding['status'] = 'exposed',
): Finding {
  return failures.length === 0 ? HELD : finding(status, baseline, ...failures, advice);
}

/** For the costly conditions: of each event, the first case that the hook acts on and the first that it leaves alone. */
export function samplesOf(baselines: readonly Baseline[]): Baseline[] {
  const kinds = baselines.map((each) => `${each.run.scenario.event} ${each.run.needsHook} ${guards(each)}`);
  return baselines.filter((_, at) => kinds.indexOf(kinds[at] as string) === at);
}
