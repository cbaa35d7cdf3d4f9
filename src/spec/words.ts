import { ACTIONS } from './actions.ts';
import { CONDITIONS } from './conditions.ts';
import type { ResolvedRule } from './rules.ts';

/** Completes "when …". Empty for a step without conditions. */
export function conditionWords({ conditions }: ResolvedRule): string {
  return conditions.map(({ name, argument }) => CONDITIONS[name].words(argument as never)).join(' and ');
}

export function actionWords({ action, event }: ResolvedRule): string {
  return ACTIONS[action.name].words(action.argument as never, event);
}
