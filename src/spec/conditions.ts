import type { InferOutput } from 'valibot';
import * as definitions from './conditions/index.generated.ts';
import type { ConditionDefinition } from './definition.ts';

export type ConditionName = keyof typeof definitions;
export type Conditions = { [Name in ConditionName]: InferOutput<(typeof definitions)[Name]['schema']> };

export const CONDITIONS: Readonly<Record<ConditionName, ConditionDefinition<unknown>>> = definitions;

/** In the order of checking. */
export const CONDITION_NAMES = (Object.keys(CONDITIONS) as ConditionName[]).sort(
  (a, b) => CONDITIONS[a].order - CONDITIONS[b].order,
);
