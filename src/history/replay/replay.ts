import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { redact } from '../../../runtime/node/secrets.ts';
import { crashIn } from '../../cases/crashes.ts';
import { asTested } from '../../cases/hook-under-test.ts';
import type { Configuration, ConfiguredHandler } from '../../claude/config/model.ts';
import { payloadOf } from '../../claude/contract/samples.ts';
import type { Ending, HandlerResult } from '../../engines/simulator/effect.ts';
import { interpret } from '../../engines/simulator/interpret.ts';
import type { HandlerStart } from '../../engines/simulator/launch.ts';
import { merge } from '../../engines/simulator/merge.ts';
import { select } from '../../engines/simulator/select.ts';
import { MEGABYTE } from '../../support/read-text.ts';
import { withScratch, writeTree } from '../../support/scratch.ts';
import { UserError } from '../../support/user-error.ts';
import type { Transcript } from '../find-transcripts.ts';
import { unsigned } from '../log/records.ts';
import { type Call, callsIn, type Reading } from './calls.ts';
import { type Latency, latencyOf, runnerOf } from './runner.ts';
import { type Group, type Judged, RESULTS, type Result, Tally } from './tally.ts';

export interface ReplayOptions {
  /** How many to keep for each reason. */
  examples: number;
  /** Start a process for each call, even for a hook that could answer them all from one. */
  processes?: boolean;
  onProgress?(reading: Readonly<Reading>): void;
}

export interface Replay extends Omit<Reading, 'bytes'>, Record<Result, number> {
  transcripts: number;
  /** The calls that reach the hook. */
  matched: number;
  latency?: Latency;
  groups: Group[];
  /** Where the hook's answers do not do what they seem to mean. */
  warnings: string[];
}

const EVENT = 'PreToolUse';
const BATCH_CALLS = { least: 16, most: 256 };
/** Batches grow while they take less than this, so that progress shows for a slow hook too. */
const BATCH_MS = 1_000;
const MAX_WARNINGS = 5;
const BATCH_BYTES = 4 * MEGABYTE;

/** The handlers of a hook that replay can run, switched on and enforcing. */
export function replayable(name: string, handlers: readonly ConfiguredHandler[]): ConfiguredHandler[] {
  const before = handlers.filter(({ event }) => event === EVENT);
  if (before.length === 0) {
    const events = [...new Set(handlers.map(({ event }) => event))].join(' and ');
    throw new UserError(`${name} runs on ${events}. Replay is for ${EVENT} hooks; use \`hookwright test\` or \`try\`.`);
  }
  const other = before.find(({ handler }) => handler.type !== 'command')?.handler.type;
  if (other)
    throw new UserError(`${name} has a ${other} handler, whose answers replay cannot know. Use \`hookwright test\`.`);
  return before.map((each) => ({ ...asTested(each), state: { is: 'active' } }));
}

function judged(
  answers: readonly { effect: HandlerResult; ending: Ending }[],
  payload: HandlerStart['payload'],
): Judged | undefined {
  const effects = answers.map(({ effect }) => effect);
  const { verdict, updatedInput, halted, claudeReads, userSees } = merge(EVENT, effects, payload);
  const [crash] = answers.flatMap(
    ({ effect, ending }) => crashIn(ending.stderr) ?? (effect.failed ? effect.problems : []),
  );
  if (crash !== undefined) return { result: 'failed', reason: `${verdict === 'block' ? 'It blocks. ' : ''}${crash}` };
  const reason = effects.find((effect) => effect.verdict === verdict)?.reason ?? claudeReads[0] ?? userSees[0] ?? '';
  if (verdict === 'block' || verdict === 'defer' || halted) return { result: 'blocked', reason: unsigned(reason) };
  if (verdict === 'ask') return { result: 'asked', reason, updatedInput };
  if (updatedInput) return { result: 'rewritten', reason, updatedInput };
  return verdict === 'approve' ? { result: 'approved', reason } : undefined;
}

function* inBatches(calls: Iterable<Call>, reading: Reading): Generator<Call[]> {
  let batch: Call[] = [];
  let start = 0;
  let size = BATCH_CALLS.least;
  for (const call of calls) {
    if (batch.push(call) < size && reading.bytes - start < BATCH_BYTES) continue;
    const startedAt = performance.now();
    yield batch;
    size = performance.now() - startedAt < BATCH_MS ? Math.min(size * 2, BATCH_CALLS.most) : BATCH_CALLS.least;
    [batch, start] = [[], reading.bytes];
  }
  yield batch;
}

/** Feeds past tool calls to the handlers of `configuration`, which are those of one hook. No call is executed. */
export function replay(
  configuration: Configuration,
  transcripts: readonly Transcript[],
  options: ReplayOptions,
): Promise<Replay> {
  const { site, handlers } = configuration;
  const reading = { bytes: 0, calls: 0, unreadableLines: 0 };
  const tally = new Tally(options.examples);
  const times: number[] = [];
  const runners = handlers.flatMap((configured) => {
    const { handler } = configured;
    return handler.type === 'command' ? [{ configured, ...runnerOf(handler, times, options.processes) }] : [];
  });
  const warnings = new Set<string>();
  let matched = 0;

  const judgeBatch = async (calls: Call[], scratch: string): Promise<void> => {
    const fires = calls.flatMap((call) => {
      const scenario = { event: EVENT, fields: call.fields } as const;
      const payload = payloadOf(scenario, { ...site, transcriptPath: join(scratch, 'transcript.jsonl') });
      const chosen = select(configuration, scenario, payload)
        .filter(({ runs }) => runs)
        .map(({ configured }) => configured);
      return chosen.length > 0
        ? [{ call, scenario, payload, chosen, answers: [] as { effect: HandlerResult; ending: Ending }[] }]
        : [];
    });
    for (const { configured, run } of runners) {
      const { handler, source } = configured;
      const own = fires.filter(({ chosen }) => chosen.includes(configured));
      const endings = await run(
        own.map(({ scenario, payload }) => ({ scenario, payload, configuration, source, scratch })),
      );
      for (const [at, { answers, payload }] of own.entries()) {
        const ending = endings[at] as Ending;
        answers.push({ ending, effect: interpret(ending, { event: EVENT, handler, payload }) });
      }
    }
    matched += fires.length;
    for (const { call, answers, payload } of fires) {
      const result = judged(answers, payload);
      if (result) tally.add(call, result);
      const problems = result?.result === 'failed' ? [] : answers.flatMap(({ effect }) => effect.problems);
      for (const problem of problems) if (warnings.size < MAX_WARNINGS) warnings.add(redact(problem));
    }
  };

  return withScratch(async (scratch) => {
    writeTree(scratch, { 'transcript.jsonl': '' });
    try {
      for (const batch of inBatches(callsIn(transcripts, site, reading), reading)) {
        await judgeBatch(batch, scratch);
        options.onProgress?.(reading);
        // Reading is synchronous, so Ctrl-C needs this turn of the event loop.
        await setImmediate();
      }
    } finally {
      for (const { close } of runners) close();
    }
    const groups = tally.groups();
    const total = (result: Result): number =>
      groups.reduce((sum, each) => sum + (each.result === result ? each.count : 0), 0);
    const totals = Object.fromEntries(RESULTS.map((result) => [result, total(result)])) as Record<Result, number>;
    const { calls, unreadableLines } = reading;
    return {
      transcripts: transcripts.length,
      calls,
      matched,
      ...totals,
      unreadableLines,
      // Inside Claude Code such a hook starts no process, so these times would mislead.
      latency: handlers.some(({ inModule }) => inModule) ? undefined : latencyOf(times),
      groups,
      warnings: [...warnings],
    };
  });
}
