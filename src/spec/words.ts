import type { ResolvedRule } from './rules.ts';

/** Completes "when …". Empty for a rule without conditions. */
export function conditionWords({ conditions, event }: ResolvedRule): string {
  return conditions.map(({ definition, argument }) => definition.words(argument, event)).join(' and ');
}

export function actionWords({ action, event }: ResolvedRule): string {
  return action.definition.words(action.argument, event);
}
