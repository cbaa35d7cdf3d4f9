// Follows every branch of a script once. Instead of copying state at a branch, whatever happens is stamped with the
// conditions under which it happens.
import type { ExecutionPoint } from './facts.ts';
import type { BranchCondition, Cell, Option, Tag, TestMeaning, Value } from './values.ts';
import { either, isPayloadTag, NOTHING, optionsOf, tagsOf, truthOf, unique } from './values.ts';

type When = readonly BranchCondition[];

type FrameKind = 'process' | 'function' | 'loop' | 'try';

interface Frame {
  kind: FrameKind;
  end: number;
  outcomes: Option[];
}

const OPPOSITE: Record<TestMeaning, TestMeaning> = {
  match: 'miss',
  miss: 'match',
  present: 'absent',
  absent: 'present',
  success: 'failure',
  failure: 'success',
  error: 'other',
  other: 'other',
};
const STRONGEST_FIRST: TestMeaning[] = ['match', 'failure', 'miss', 'error', 'absent', 'success', 'present'];

const decisions = new WeakMap<When, Map<object, boolean>>();

function decidedBy(when: When): Map<object, boolean> {
  if (!decisions.has(when)) decisions.set(when, new Map(when.map(({ subject, holds }) => [subject, holds])));
  return decisions.get(when) as Map<object, boolean>;
}

export const excludes = (one: When, other: When): boolean =>
  one.some(({ subject, holds }) => decidedBy(other).get(subject) === !holds);

/** The conditions of `when` that are not among `given`. */
export const unsettled = (when: When, given: When): When =>
  when.filter(({ subject, holds }) => decidedBy(given).get(subject) !== holds);

const hasLeft = (when: When, time: number): boolean =>
  when.some(({ left }) => left && left.time < time && time <= left.frame.end);

export function mayPrecede(first: ExecutionPoint, second: ExecutionPoint): boolean {
  return first.time < second.time && !excludes(first.when, second.when) && !hasLeft(first.when, second.time);
}

export const canShareRun = (one: ExecutionPoint, other: ExecutionPoint): boolean =>
  mayPrecede(one, other) || mayPrecede(other, one);

/** Whether `companion` happens in every run in which `point` does. */
export function alwaysHappensWith(companion: ExecutionPoint, point: ExecutionPoint): boolean {
  return canShareRun(companion, point) && unsettled(companion.when, point.when).length === 0;
}

function conditionOn(value: Value, holds: boolean): BranchCondition {
  if (value.kind === 'unknown' && value.negates) return conditionOn(value.negates, !holds);
  const from = tagsOf(value);
  const isWorkedOut = (value.kind === 'unknown' || value.kind === 'list') && from.some(isPayloadTag);
  const sense = (value.kind === 'unknown' && value.sense) || (isWorkedOut ? 'match' : 'present');
  return { subject: value, holds, sense: holds ? sense : OPPOSITE[sense], from };
}

export class Flow {
  when: When = [];
  /** False once the current path has exited, returned or thrown. */
  alive = true;
  readonly tests: BranchCondition[] = [];
  private clock = 0;
  private readonly frames: Frame[] = [];
  private readonly leaves: { frame: Frame; when: When }[] = [];

  now(also: When = []): ExecutionPoint {
    return { when: also.length > 0 ? [...this.when, ...unsettled(also, this.when)] : this.when, time: ++this.clock };
  }

  /** The options of a value that this path leaves possible. */
  possible(value: Value): Option[] {
    return optionsOf(value).filter(({ when }) => !excludes(when, this.when));
  }

  /** The value without the options that this path rules out, and without those that are not of the given truth. */
  narrowed(value: Value, truth?: boolean): Value {
    if (value.kind !== 'either') return value;
    return either(this.possible(value).filter((option) => truth === undefined || truthOf(option.value) !== !truth));
  }

  /** The tags of a value, and of the conditions that choose among its options. */
  tagsDeciding(value: Value): Tag[] {
    const choosing = optionsOf(value).flatMap(({ when }) => when.flatMap(({ from }) => from));
    return unique([...tagsOf(value), ...choosing]);
  }

  write(cell: Cell, value: Value): void {
    cell.push({ value, when: this.when });
  }

  /** What a variable can hold here. `otherwise` stands for the paths that never assigned it. */
  read(cell: Cell, otherwise?: Value): Value {
    const found: Option[] = [];
    const covered: When[] = [];
    const time = this.clock + 1;
    for (let index = cell.length - 1; index >= 0; index--) {
      const { value, when } = cell[index] as Option;
      if (excludes(when, this.when) || hasLeft(when, time)) continue;
      const open = unsettled(when, this.when);
      // An older value survives only where the newer assignments did not happen.
      const spared = covered.flatMap(([only, more]) => (only && !more ? [opposite(only)] : []));
      for (const option of this.possible(value))
        found.push({ value: option.value, when: [...open, ...option.when, ...spared] });
      if (cover(covered, open)) return either(found);
    }
    return either(otherwise ? [...found, { value: otherwise, when: [] }] : found);
  }

  branch(test: Value, yes: () => Value, no: () => Value = () => NOTHING): Value {
    const [base, leavesBefore] = [this.when, this.leaves.length];
    const arms = [
      { run: yes, conditions: this.conditionsFor(test, true) },
      { run: no, conditions: this.conditionsFor(test, false) },
    ];
    if (!arms[1]?.conditions) return yes();
    if (!arms[0]?.conditions) return no();
    const survivors: Option[] = [];
    for (const { run, conditions = [] } of arms) {
      const leavesAtStart = this.leaves.length;
      [this.when, this.alive] = [[...base, ...conditions], true];
      const value = run();
      if (this.alive) survivors.push({ value, when: this.when });
      else this.markLeft(conditions[0] as BranchCondition, leavesAtStart);
    }
    return this.join(base, survivors, leavesBefore);
  }

  /** Runs `body` as something that `leave` can end early. */
  within(kind: FrameKind, body: () => Value): Value {
    const [base, leavesBefore] = [this.when, this.leaves.length];
    const frame: Frame = { kind, end: Number.POSITIVE_INFINITY, outcomes: [] };
    this.frames.push(frame);
    const value = body();
    if (this.alive) frame.outcomes.push({ value, when: this.when });
    this.frames.pop();
    frame.end = ++this.clock;
    return this.join(base, frame.outcomes, leavesBefore);
  }

  /** Ends this path up to the nearest frame of a kind, or to the end of the process if that is nearer. */
  leave(kind: FrameKind, value: Value = NOTHING): Value {
    const frame = this.frames.findLast((open) => open.kind === kind || open.kind === 'process');
    if (frame && this.alive) {
      frame.outcomes.push({ value, when: this.when });
      this.leaves.push({ frame, when: this.when });
    }
    this.alive = false;
    return NOTHING;
  }

  /** The conditions under which a test gives `holds`. Undefined if it never does. */
  private conditionsFor(test: Value, holds: boolean): BranchCondition[] | undefined {
    const ways = this.possible(test).flatMap(({ value, when }) => {
      const truth = truthOf(value);
      const needs = truth === undefined ? [...when, conditionOn(value, holds)] : when;
      if (truth === undefined && holds) this.tests.push(needs.at(-1) as BranchCondition);
      return truth === !holds || excludes(needs, this.when) ? [] : [unsettled(needs, this.when)];
    });
    if (ways.length === 0) return undefined;
    if (test.kind !== 'either') return [conditionOn(test, holds)];
    const all = ways.flat();
    const deciding = ways.flatMap((way) => way.at(-1) ?? []);
    const sense = STRONGEST_FIRST.find((one) => deciding.some((condition) => condition.sense === one)) ?? 'other';
    const shared = (ways[0] ?? []).filter((one) => ways.every((way) => unsettled([one], way).length === 0));
    return [
      { subject: test, holds, sense, from: unique(all.flatMap(({ from }) => from)) },
      ...shared.map((one): BranchCondition => ({ ...one, left: undefined, implied: true })),
    ];
  }

  private markLeft(condition: BranchCondition, leavesAtStart: number): void {
    const reached = this.leaves.slice(leavesAtStart).map(({ frame }) => frame);
    const frame = this.frames.findLast((open) => reached.includes(open));
    if (frame) condition.left = { time: ++this.clock, frame };
  }

  private join(base: When, survivors: Option[], leavesBefore: number): Value {
    const gone = this.leaves.slice(leavesBefore).filter(({ frame }) => frame.end > this.clock);
    const reasons = gone.flatMap(({ when }) => unsettled(when, base));
    const last = reasons.at(-1);
    this.alive = survivors.length > 0;
    if (!last) this.when = base;
    else if (survivors.length === 1) this.when = (survivors[0] as Option).when;
    else {
      const from = unique(reasons.flatMap((reason) => reason.from));
      this.when = [...base, { subject: {}, holds: true, sense: OPPOSITE[last.sense], from }];
    }
    return either(survivors.map(({ value, when }) => ({ value, when: unsettled(when, base) })));
  }
}

function opposite({ subject, holds, sense, from }: BranchCondition): BranchCondition {
  return { subject, holds: !holds, sense: OPPOSITE[sense], from };
}

/** Adds one assignment's conditions, merging the two arms of a branch. True once every path is covered. */
function cover(covered: When[], conditions: When): boolean {
  const own = conditions.filter(({ implied }) => !implied);
  const last = own.at(-1);
  if (!last) return true;
  const otherArm = [...own.slice(0, -1), opposite(last)];
  const index = covered.findIndex((one) => one.length === own.length && unsettled(one, otherArm).length === 0);
  if (index < 0) covered.push(own);
  else covered.splice(index, 1);
  return index >= 0 && cover(covered, own.slice(0, -1));
}
