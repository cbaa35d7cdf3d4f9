import type { Fire } from './fires.ts';
import { UNKNOWN_HOOK } from './known-hooks.ts';
import type { Result } from './records.ts';

export interface HookTotals extends Record<Result, number> {
  /** Its latest fire. */
  last: Fire;
  /** How many runs took each time. Times are rounded, which bounds their number. */
  times: Map<number, number>;
}

/** The totals of each hook and the latest fires of note, in memory that does not grow with the number of fires. */
export class Summary {
  readonly hooks = new Map<string, HookTotals>();
  /** Oldest first. */
  readonly latest: Fire[] = [];
  readonly #kept: number;

  constructor(kept: number) {
    this.#kept = kept;
  }

  add(fire: Fire): void {
    const { hook } = fire.identity;
    const key = hook === UNKNOWN_HOOK ? `${hook} ${fire.event}` : hook;
    const totals = this.hooks.get(key) ?? {
      blocked: 0,
      asked: 0,
      failed: 0,
      'timed-out': 0,
      ok: 0,
      last: fire,
      times: new Map(),
    };
    this.hooks.set(key, totals);
    totals[fire.result] += 1;
    if (fire.time >= totals.last.time) totals.last = fire;
    if (fire.durationMs !== undefined) {
      const time = Number(fire.durationMs.toPrecision(3));
      totals.times.set(time, (totals.times.get(time) ?? 0) + 1);
    }
    if (fire.result === 'ok') return;
    this.latest.splice(this.latest.findLastIndex(({ time }) => time <= fire.time) + 1, 0, fire);
    if (this.latest.length > this.#kept) this.latest.shift();
  }
}

/** The median and the longest time, in milliseconds. */
export function timesOf({ times }: HookTotals): [typical?: number, worst?: number] {
  const sorted = [...times].sort(([one], [other]) => one - other);
  let left = sorted.reduce((sum, [, amount]) => sum + amount, 0) / 2;
  const middle = sorted.find(([, amount]) => {
    left -= amount;
    return left <= 0;
  });
  return [middle?.[0], sorted.at(-1)?.[0]];
}
