import { UserError } from '../../support/user-error.ts';
import { STRESS_CONDITIONS } from '../case-schema.ts';
import type { HookUnderTest } from '../hook-under-test.ts';
import type { StressResult } from '../results.ts';
import { badPayload, largePayload } from './bad-input.ts';
import { type Baseline, type Finding, type Subject, stops } from './condition.ts';
import { cd, oddPath, worktree } from './folders.ts';
import { missingProgram } from './missing-program.ts';
import { otherAgent } from './other-agent.ts';
import { parallel } from './parallel.ts';
import { stopHookActive, subagent, windows } from './payloads.ts';
import { quotes } from './quotes.ts';

type Id = (typeof STRESS_CONDITIONS)[number];

interface StressCondition {
  /** Completes "The cases were rerun …". */
  words: string;
  /** One finding for each rerun. None means that the condition does not apply. */
  check(subject: Subject): Promise<Finding>[] | Promise<Finding[]>;
}

const CONDITIONS: Readonly<Record<Id, StressCondition>> = {
  cd: { words: 'after a cd into a subfolder', check: cd },
  'odd-path': { words: 'under a path with spaces and accents', check: oddPath },
  worktree: { words: 'in a git worktree', check: worktree },
  'missing-program': { words: 'without jq or the interpreter', check: missingProgram },
  windows: { words: 'with a Windows-style payload', check: windows },
  'other-agent': { words: "with another agent's payload", check: otherAgent },
  subagent: { words: 'inside a subagent', check: subagent },
  'stop-hook-active': { words: 'with stop_hook_active', check: stopHookActive },
  'bad-payload': { words: 'with an empty or malformed payload', check: badPayload },
  'large-payload': { words: 'with a 10 MB payload', check: largePayload },
  quotes: { words: 'with a quote and a line end in the payload', check: quotes },
  parallel: { words: 'with twenty fires at once', check: parallel },
};

const WORST_FIRST: readonly Finding['status'][] = ['exposed', 'warning', 'posture', 'held'];

function subjectOf(hook: HookUnderTest, passed: readonly Baseline[]): Subject {
  const started = passed.filter(({ run }) =>
    run.outcome.handlers.some(({ ran, type }) => ran && (type === 'command' || type === 'module')),
  );
  const malformed = started.find(({ testCase }) => testCase.malformed !== undefined);
  return {
    hook,
    baselines: started.filter(({ testCase }) => testCase.malformed === undefined),
    onFailure: malformed && (stops(malformed.run.outcome.verdict) ? 'closed' : 'open'),
  };
}

async function under(condition: StressCondition, subject: Subject): Promise<Pick<StressResult, 'status' | 'details'>> {
  let findings: Finding[];
  try {
    findings = await Promise.all(await condition.check(subject));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { status: 'skipped', details: [error.message] };
  }
  const status = WORST_FIRST.find((each) => findings.some((found) => found.status === each));
  if (!status) return { status: 'skipped', details: [] };
  const worst = findings.filter((found) => found.status === status);
  // One broken case shows the cause; the others mostly repeat it.
  const shown = status === 'exposed' ? worst.slice(0, 1) : worst.slice(0, 3);
  return { status, details: [...new Set(shown.flatMap(({ details }) => details))] };
}

/** Reruns the passing cases on the simulator, under each stress condition. */
export async function stress(
  hook: HookUnderTest,
  passed: readonly Baseline[],
  skip: readonly Id[] = [],
): Promise<StressResult[]> {
  const subject = subjectOf(hook, passed);
  const results: StressResult[] = [];
  for (const id of STRESS_CONDITIONS) {
    const result = skip.includes(id)
      ? { status: 'skipped' as const, details: ['The case file lists it under skipStress.'] }
      : await under(CONDITIONS[id], subject);
    results.push({ id, condition: CONDITIONS[id].words, ...result });
  }
  return results;
}
