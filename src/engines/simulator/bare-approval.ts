import { ASKING_TOOLS } from '../../claude/contract/tools.ts';
import type { Firing, HandlerResult } from './effect.ts';

/** Whether the host still asks the user after this approval. */
export function isIgnoredApproval(verdict: string, updatedInput: unknown, payload: Firing['payload']): boolean {
  return verdict === 'approve' && updatedInput === undefined && ASKING_TOOLS.includes(String(payload?.tool_name));
}

export function withoutIgnoredApproval(effect: HandlerResult, { payload }: Firing): HandlerResult {
  if (!isIgnoredApproval(effect.verdict, effect.updatedInput, payload)) return effect;
  const problem = `Claude Code ignores an "allow" for ${payload?.tool_name} that has no updatedInput, and asks the user. Give tool_input back as updatedInput.`;
  return { ...effect, verdict: 'none', reason: undefined, problems: [...effect.problems, problem] };
}
