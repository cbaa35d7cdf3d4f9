import { onFreeCore } from '../../cases/slots.ts';
import type { CommandHandler } from '../../claude/contract/handlers.ts';
import type { Ending } from '../../engines/simulator/effect.ts';
import { type HandlerStart, launchCommand } from '../../engines/simulator/launch.ts';
import { collectorFor } from './collector.ts';

/** Milliseconds for one fire, over the fires that had a process of their own. */
export interface Latency {
  median: number;
  p95: number;
  max: number;
  fires: number;
}

/** The first runs always get a process each, one at a time, to measure the latency that Claude would see. */
const TIMED_FIRES = 9;

/** Runs one handler on many calls. `times` counts the timed runs by their duration in milliseconds. */
export function runnerOf(
  handler: CommandHandler,
  times: Map<number, number>,
  processes?: boolean,
): { run(launches: HandlerStart[]): Promise<Ending[]>; close(): void } {
  let collector: ReturnType<typeof collectorFor>;
  let untimed = TIMED_FIRES;
  const fire = async (launch: HandlerStart): Promise<Ending> => {
    const start = performance.now();
    const ending = await launchCommand(handler, launch);
    const ms = Math.round(performance.now() - start);
    times.set(ms, (times.get(ms) ?? 0) + 1);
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

export function latencyOf(times: ReadonlyMap<number, number>): Latency | undefined {
  const sorted = [...times].sort(([a], [b]) => a - b);
  const fires = sorted.reduce((sum, [, amount]) => sum + amount, 0);
  const at = (share: number): number => {
    let seen = 0;
    for (const [ms, amount] of sorted) {
      seen += amount;
      if (seen >= share * fires) return ms;
    }
    return 0;
  };
  return fires > 0 ? { median: at(0.5), p95: at(0.95), max: at(1), fires } : undefined;
}
