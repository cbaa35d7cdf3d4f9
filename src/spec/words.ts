import { ACTIONS } from './actions.ts';
import { CONDITIONS } from './conditions.ts';
import type { Step } from './steps.ts';

/** Completes "when …". Empty for a step without conditions. */
export function conditionWords({ conditions }: Step): string {
  return conditions.map(({ name, argument }) => CONDITIONS[name].words(argument as never)).join(' and ');
}

export function actionWords({ action, event }: Step): string {
  return ACTIONS[action.name].words(action.argument as never, event);
}
