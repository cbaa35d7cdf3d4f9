import { ASKING_TOOLS } from '../contract/tools.ts';
import type { Effect, Firing } from './effect.ts';

/** Whether the host still asks the user after this approval. */
export function isIgnoredApproval(verdict: string, updatedInput: unknown, payload: Firing['payload']): boolean {
  return verdict === 'approve' && updatedInput === undefined && ASKING_TOOLS.includes(String(payload?.tool_name));
}

export function withoutIgnoredApproval(effect: Effect, { payload }: Firing): Effect {
  if (!isIgnoredApproval(effect.verdict, effect.updatedInput, payload)) return effect;
  const problem = `Claude Code ignores an "allow" for ${payload?.tool_name} that has no updatedInput, and asks the user. Give tool_input back as updatedInput.`;
  return { ...effect, verdict: 'none', reason: undefined, problems: [...effect.problems, problem] };
}
