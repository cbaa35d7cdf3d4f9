import { cautions, entryCautions, overridingRule } from './cautions.ts';
import type { HandlerResult } from './effect.ts';
import type { HandlerStart } from './launch.ts';
import { type Merged, merge } from './merge.ts';
import { type Selection, unsupportedEffects } from './select.ts';
import type { Answered } from './stand-ins.ts';
import { firstPath } from './worktree.ts';

export interface HandlerRun extends Answered {
  selection: Selection;
  ms: number;
}

export type Shared = Omit<HandlerStart, 'source' | 'scratch'>;

/** Merges the runs, and adds to each the problems that show only beside the others and the permission rules. */
export function weigh(
  runs: HandlerRun[],
  selections: Selection[],
  { scenario: { event }, payload, configuration }: Shared,
): Merged {
  const taken = firstPath(runs, selections);
  const effects = taken ? [taken] : [...runs.map(({ effect }) => effect), ...unsupportedEffects(event, selections)];
  const merged = merge(event, effects, payload);
  const rule = overridingRule(configuration, payload, merged);
  for (const { effect, selection } of runs) {
    const others = effects.filter((other) => other !== effect);
    const { handler } = selection.configured;
    effect.problems.push(...cautions(effect, others, { event, handler, payload }), ...entryCautions(handler));
    if (rule && effect.verdict === merged.verdict) {
      effect.problems.push(
        `The ${rule.behaviour} rule ${rule.rule} in ${rule.source.file} overrides its answer. Remove one of the two.`,
      );
    }
  }
  if (!rule) return merged;
  const overruled = effects.map((effect): HandlerResult => ({ ...effect, verdict: 'none', reason: undefined }));
  return merge(event, overruled, payload);
}
