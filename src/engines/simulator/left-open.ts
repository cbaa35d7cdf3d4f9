import type { EventName } from '../../claude/contract/payloads.ts';
import { effectOf, type HandlerResult } from './effect.ts';

const TRUSTS_OPEN_OUTPUT: readonly EventName[] = [
  'SessionStart',
  'UserPromptSubmit',
  'UserPromptExpansion',
  'PreCompact',
  'PostModelSwitch',
];

/** The host distrusts an answer that grants, rewrites or adds something, while more output could still follow it. */
export function withOutputLeftOpen(effect: HandlerResult, event: EventName): HandlerResult {
  const { verdict, updatedInput, toolOutput, context } = effect;
  const grants = verdict === 'approve' || updatedInput || toolOutput || context.length > 0;
  if (!grants || TRUSTS_OPEN_OUTPUT.includes(event)) return effect;
  const blocks = event === 'PreToolUse' || event === 'PostToolBatch';
  const problem = `A child in the background keeps its output open, so Claude Code distrusts its answer and ${blocks ? 'blocks' : 'drops it'}. Start the child with >/dev/null 2>&1.`;
  return effectOf({ verdict: blocks ? 'block' : 'none', failed: true, problems: [problem] });
}
