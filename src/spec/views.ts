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
}

export interface RuleView {
  event: EventName;
  conditions: readonly { definition: ConditionTraits }[];
}

export interface SpecView {
  name: string;
  purpose: Purpose;
  rules: readonly { at: EventName; do: Record<string, unknown> }[];
}
