import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { isToolEvent } from '../../claude/contract/events.ts';
import type { Outcome } from '../../claude/contract/outcome.ts';
import { simulate } from '../../engines/simulator/simulate.ts';
import { parseObject } from '../../support/json.ts';
import type { Case } from '../case-schema.ts';
import { onFreeCore } from '../cpu-limit.ts';
import type { HookUnderTest } from '../hook-under-test.ts';
import { withPrepared } from '../run-case.ts';
import { type Baseline, type Finding, finding, HELD, type Subject, samplesOf } from './condition.ts';

const FIRES = 20;
/** Python bytecode is ignored, since it depends on which run compiled it. */
const BYTECODE = /[\\/]__pycache__[\\/]/;

interface Burst {
  failures: string[];
  /** By path: how much each file that the hook wrote holds. */
  summaries: Map<string, string>;
}

/** A summary of a file that changes when a write is lost or interleaved, but not with timestamps or line order. */
function summaryOf(text: string): string {
  if (/^\s*\d{1,4}\s*$/.test(text)) return `the number ${text.trim()}`;
  const leaves = (value: unknown): number =>
    typeof value === 'object' && value !== null ? Object.values(value).reduce((sum, each) => sum + leaves(each), 0) : 1;
  const whole = parseObject(`{"is":${text}}`);
  if (whole) return `${leaves(whole)} JSON values`;
  const lines = text.split('\n').filter(Boolean);
  const records = lines.filter((line) => parseObject(line));
  return `${lines.length} lines${records.length > 0 ? `, ${records.length} of them JSON` : ''}`;
}

/** Lengthens the timeouts, since the parallel runs compete for this machine's cores. */
function withLongerTimeouts(hook: HookUnderTest): HookUnderTest {
  const handlers = hook.handlers.map((each) => {
    const { timeout } = each.handler;
    return timeout ? { ...each, handler: { ...each.handler, timeout: timeout * FIRES } } : each;
  });
  return { ...hook, handlers };
}

function burst(hook: HookUnderTest, testCase: Case, atOnce: boolean): Promise<Burst> {
  return onFreeCore(() =>
    withPrepared(withLongerTimeouts(hook), testCase, {}, async ({ scenario, project, written, failuresOf }) => {
      const fires: Promise<Outcome>[] = [];
      for (let at = 0; at < FIRES; at++) {
        const own = isToolEvent(scenario.event) &&
          !hasTrait(scenario.event, 'usesDecisionObject') && { tool_use_id: `toolu_${100 + at}` };
        fires.push(simulate({ ...scenario, fields: { ...scenario.fields, ...own } }, project.site));
        if (!atOnce) await fires[at];
      }
      const failures = [...new Set((await Promise.all(fires)).flatMap(failuresOf))];
      const summaries = written()
        .filter((file) => !BYTECODE.test(file))
        .map((file) => [relative(project.site.projectDir, file), summaryOf(readFileSync(file, 'utf8'))] as const);
      return { failures, summaries: new Map(summaries) };
    }),
  );
}

async function atOnce(hook: HookUnderTest, baseline: Baseline): Promise<Finding> {
  const together = await burst(hook, baseline.testCase, true);
  if (together.failures.length === 0 && together.summaries.size === 0) return HELD;
  // A hook that acts once, or keeps count, is meant to differ from a single fire.
  const inTurn = await burst(hook, baseline.testCase, false);
  const lost = [...inTurn.summaries].flatMap(([file, summary]) => {
    const actual = together.summaries.get(file) ?? summary;
    return actual === summary ? [] : `${file} holds ${actual}; after ${FIRES} fires in turn it holds ${summary}.`;
  });
  const changes = [...(inTurn.failures.length === 0 ? together.failures : []), ...lost];
  const advice =
    'Claude runs tools in parallel, so the fires race. Append whole lines, or lock, and share no temporary file.';
  return changes.length === 0 ? HELD : finding('exposed', baseline, ...changes, advice);
}

export async function parallel({ hook, baselines }: Subject): Promise<Finding[]> {
  const acting = samplesOf(baselines.filter(({ run }) => run.needsHook));
  const findings: Finding[] = [];
  for (const each of acting) findings.push(await atOnce(hook, each));
  return findings;
}
