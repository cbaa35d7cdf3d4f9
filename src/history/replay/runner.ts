import { onFreeCore } from '../../cases/cpu-limit.ts';
import type { CommandHandler } from '../../claude/contract/handlers.ts';
import type { Ending } from '../../engines/simulator/effect.ts';
import { type HandlerStart, launchCommand } from '../../engines/simulator/launch.ts';
import { collectorFor } from './batch-process.ts';

/** Milliseconds for one fire, over the fires that had a process of their own. */
export interface Latency {
  median: number;
  p95: number;
  max: number;
  fires: number;
}

/** The first runs always get a process each, one at a time, to measure the latency that Claude would see. */
const TIMED_FIRES = 9;

/** Runs one handler on many calls. The milliseconds of each timed run are added to `times`. */
export function runnerOf(
  handler: CommandHandler,
  times: number[],
  processes?: boolean,
): { run(launches: HandlerStart[]): Promise<Ending[]>; close(): void } {
  let collector: ReturnType<typeof collectorFor>;
  let untimed = TIMED_FIRES;
  const fire = async (launch: HandlerStart): Promise<Ending> => {
    const start = performance.now();
    const ending = await launchCommand(handler, launch);
    times.push(Math.round(performance.now() - start));
    return ending;
  };
  return {
    async run(launches) {
      const endings: Ending[] = [];
      for (const launch of launches.slice(0, untimed)) endings.push(await fire(launch));
      untimed -= endings.length;
      const rest = launches.slice(endings.length);
      if (!rest[0]) return endings;
      if (!processes) collector ??= collectorFor(handler, rest[0]);
      const collected = await collector?.ask(rest);
      return [...endings, ...(collected ?? (await Promise.all(rest.map((launch) => onFreeCore(() => fire(launch))))))];
    },
    close: () => collector?.close(),
  };
}

export function latencyOf(times: readonly number[]): Latency | undefined {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
  return sorted.length > 0 ? { median: at(0.5), p95: at(0.95), max: at(1), fires: sorted.length } : undefined;
}
