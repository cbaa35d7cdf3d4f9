// What a condition or an action can see of its rule and its spec. The full types are derived from the definitions.
import type { Purpose } from '../../runtime/node/hook.ts';
import type { EventName } from '../claude/contract/payloads.ts';

/** The part of a condition's definition that the rule's action may depend on. */
export interface ConditionTraits {
  /** What the stub in its example prints, which `{match}` then holds. */
  stubOutput?: string;
  /** Whether it parses shell commands, and so tells the tools apart by itself. */
  parsesShell?: true;
  /** Whether a prompt for which it holds must stay off the screen. */
  hidesPrompt?: true;
  /** Whether it has nothing for `{match}`. */
  findsNothing?: true;
}

export interface RuleView {
  event: EventName;
  matcher?: string;
  conditions: readonly { definition: ConditionTraits }[];
  action: { argument: unknown };
}

/** The place of the condition that `{match}` is from, or -1. */
export function finderIn({ conditions }: Pick<RuleView, 'conditions'>): number {
  return conditions.findLastIndex(({ definition }) => !definition.findsNothing);
}

export interface SpecView {
  version?: number;
  name: string;
  purpose: Purpose;
  rules: readonly { at: EventName; do: Record<string, unknown> }[];
}
