import { isDeepStrictEqual } from 'node:util';
import type { Outcome } from '../../src/claude/contract/outcome.ts';
import type { Host } from '../../src/engines/real/find-host.ts';
import { runOnHost } from '../../src/engines/real/run-on-host.ts';
import { simulate } from '../../src/engines/simulator/simulate.ts';
import { type LiveResult, runLive } from './live/run-live.ts';
import { marksIn, type Seen, type Trial, type TrialProject, withTrialProject } from './trial.ts';

/** `live`: Claude Code, whose calls really run. `intercepted`: Claude Code behind its barriers, as `--host` runs it. */
export type Engine = 'live' | 'intercepted';

export interface Comparison {
  /** Empty when the engines agree. */
  differences: string[];
  /** Why the intercepted engine could not fire it. */
  skipped?: string;
  /** Whether they agreed only once the hooks were spaced further apart. */
  slowed?: boolean;
  /** What the live host sent to the trial's scripts. */
  payloads?: Record<string, unknown>[];
}

/** Neither the simulator nor the intercepted engine contacts it. */
const UNUSED_URL = 'http://hooks.invalid/hook';
const SLOW_PACE = 1;

function seenIn({ verdict, claudeReads, handlers, halted, updatedInput }: Outcome, { recorded }: TrialProject): Seen {
  const called = handlers.filter(({ ran, type }) => ran && type !== 'command').map(({ type }) => type);
  const [rewrite] = marksIn(JSON.stringify(updatedInput ?? {}));
  const ran = [...recorded('started'), ...called].sort();
  return { verdict, reads: marksIn(...claudeReads), ran, halted, ...(rewrite && { rewrite }) };
}

const textsIn = ({ claudeReads }: Outcome, { site }: TrialProject): string[] =>
  [...new Set(claudeReads.map((text) => text.replaceAll(site.projectDir, '@PROJECT@')))].sort();

/** Of two lists, only what each has and the other lacks, unless they differ in their counts alone. */
function apart(ours: unknown, theirs: unknown): unknown[] {
  if (!Array.isArray(ours) || !Array.isArray(theirs)) return [ours, theirs];
  const own = [ours.filter((item) => !theirs.includes(item)), theirs.filter((item) => !ours.includes(item))];
  return own.flat().length > 0 ? own : [ours, theirs];
}

function differencesOf(simulated: object, real: object): string[] {
  const [ours, theirs] = [Object(simulated), Object(real)];
  return Object.keys({ ...ours, ...theirs })
    .filter((key) => !isDeepStrictEqual(ours[key], theirs[key]))
    .map((key) => {
      const [simulator, host] = apart(ours[key], theirs[key]).map((value) =>
        String(JSON.stringify(value)).slice(0, 400),
      );
      return `${key}: simulator ${simulator}, host ${host}`;
    });
}

/** Leaves out what a live session cannot show. */
function visible({ verdict, ran, halted, ...rest }: Seen, { seen, trigger }: LiveResult): Seen {
  return {
    ...rest,
    verdict: verdict === 'approve' && trigger.hidesApproval ? 'none' : verdict,
    ran: trigger.repeats ? [...new Set(ran)] : ran,
    ...(seen.halted !== undefined && { halted }),
  };
}

async function compareOnce(trial: Trial, host: Host, engine: Engine): Promise<Comparison> {
  const simulated = await withTrialProject(trial, UNUSED_URL, async (project) => {
    const outcome = await simulate(project.scenario, project.site);
    return { seen: { ...seenIn(outcome, project), ...trial.session?.expected }, texts: textsIn(outcome, project) };
  });
  if (engine === 'live') {
    const live = await runLive(trial, host);
    return {
      differences: differencesOf(visible(simulated.seen, live), visible(live.seen, live)),
      payloads: live.payloads,
    };
  }
  if (trial.session) return { differences: [], skipped: 'It takes a whole session.' };
  return withTrialProject(trial, UNUSED_URL, async (project) => {
    const outcome = await runOnHost(project.scenario, project.site, host);
    if ('skipped' in outcome) return { differences: [], skipped: outcome.skipped };
    const texts = textsIn(outcome, project);
    // Claude Code adds words of its own when a hook fails or says too much, and the simulator does not copy them.
    const unread = simulated.texts.filter((text) => !texts.some((real) => real.includes(text)));
    const wording = unread.length > 0 ? differencesOf({ texts: unread }, { texts }) : [];
    return { differences: [...differencesOf(simulated.seen, seenIn(outcome, project)), ...wording] };
  });
}

/**
 * Runs a trial on the simulator and on Claude Code. A busy machine can change the order in which hooks finish, so a
 * difference counts once it shows again with the hooks further apart.
 */
export async function compare(trial: Trial, host: Host, engine: Engine): Promise<Comparison> {
  const first = await compareOnce(trial, host, engine);
  if (first.differences.length === 0) return first;
  const second = await compareOnce({ ...trial, pace: SLOW_PACE }, host, engine);
  return { ...second, slowed: second.differences.length === 0 };
}
