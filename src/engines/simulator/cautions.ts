import type { Configuration, PermissionRule } from '../../claude/config/model.ts';
import { accepts } from '../../claude/contract/decisions.ts';
import type { Handler } from '../../claude/contract/handlers.ts';
import { parseRule } from '../../claude/contract/if-rule.ts';
import { STOP_BLOCK_CAP } from '../../claude/contract/limits.ts';
import type { Verdict } from '../../claude/contract/outcome.ts';
import { EDIT_TOOLS } from '../../claude/contract/tools.ts';
import { type Firing, type HandlerResult, nonEmpty } from './effect.ts';
import { merge } from './merge.ts';
import { testRule } from './test-rule.ts';

/** The rule that covers a call and beats the hooks' verdict: a deny rule beats an ask, and an ask rule an approval. */
export function overridingRule(
  { permissionRules, site }: Configuration,
  call: Readonly<Record<string, unknown>>,
  { verdict, updatedInput }: { verdict: Verdict; updatedInput?: unknown },
): PermissionRule | undefined {
  const payload: typeof call = { ...call, tool_input: updatedInput ?? call.tool_input };
  // On PermissionRequest, only an approval that gives an input meets the rules again.
  const meetsRules =
    call.hook_event_name === 'PreToolUse' || (call.hook_event_name === 'PermissionRequest' && updatedInput);
  if (!meetsRules || (verdict !== 'approve' && verdict !== 'ask')) return undefined;
  const isEdit = EDIT_TOOLS.some((tool) => tool === payload.tool_name);
  return permissionRules.find(({ behaviour, rule }) => {
    const { tool, pattern } = parseRule(rule);
    // Unlike an `if`, a permission rule for Edit covers every tool that edits.
    const covering = { tool: isEdit && tool === 'Edit' ? String(payload.tool_name) : tool, pattern };
    const covers = ['yes', 'wrapped'].includes(testRule(covering, payload, site));
    return covers && behaviour !== 'allow' && behaviour !== verdict;
  });
}

/** Keys that people expect to change how a handler runs. */
const WISHFUL_KEY = /^(?:matcher|timeout\w+|fail\w+|blocking|env|cwd)$/;

/** Where the handler's own entry does not mean what it seems to. */
export function entryCautions(handler: Handler): string[] {
  const { timeout = 0 } = handler;
  const fix = (key: string): string => {
    if (key === 'matcher') return 'Put it on the group.';
    if (key.startsWith('timeout')) return 'Use timeout, in seconds.';
    return key.startsWith('fail') ? 'Use "onFailure": "block".' : 'Remove it.';
  };
  return nonEmpty(
    ...Object.keys(handler).map((key) => WISHFUL_KEY.test(key) && `Claude Code ignores its key ${key}. ${fix(key)}`),
    timeout >= 1000 &&
      timeout % 1000 === 0 &&
      `Its timeout is in seconds, so a hang lasts ${Math.round(timeout / 60)} minutes. Write ${timeout / 1000}.`,
  );
}

/** Where an answer that the host obeys says more than its author is likely to mean. */
export function cautions(
  effect: HandlerResult,
  others: readonly HandlerResult[],
  { event, handler, payload }: Firing,
): string[] {
  const loops = accepts(event, 'blockOnce') && payload?.stop_hook_active && merge(event, [effect]).verdict === 'block';
  const rewritesOtherwise = (other: HandlerResult): boolean =>
    other.updatedInput !== undefined && JSON.stringify(other.updatedInput) !== JSON.stringify(effect.updatedInput);
  const disagrees = (other: HandlerResult): boolean => other.verdict !== 'none' && other.verdict !== effect.verdict;
  return nonEmpty(
    Boolean(loops) &&
      handler?.type === 'command' &&
      `It makes Claude go on although stop_hook_active is true, so it can loop: Claude Code gives up only after ${STOP_BLOCK_CAP} times in a row. Exit 0 when stop_hook_active is true.`,
    event === 'PreToolUse' &&
      effect.verdict === 'approve' &&
      !effect.reason &&
      !handler?.if &&
      'It answers "allow" without a reason, which skips the permission prompt. For "no objection", print nothing.',
    event === 'PreToolUse' &&
      effect.updatedInput &&
      others.some(rewritesOtherwise) &&
      'Another hook rewrites this input too. Rewrites are not combined: the slower hook wins. Make them one hook.',
    event === 'PermissionRequest' &&
      effect.verdict !== 'none' &&
      others.some(disagrees) &&
      'Another hook answers this request the other way, and the faster one wins. Deny on PreToolUse instead.',
  );
}
