import type { Configuration, PermissionRule } from '../../claude/config/model.ts';
import { hasTrait, isTypedCommand, reasonReader } from '../../claude/contract/event-traits.ts';
import { parseRule } from '../../claude/contract/if-rule.ts';
import type { Outcome, Verdict } from '../../claude/contract/outcome.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { EDIT_TOOLS } from '../../claude/contract/tools.ts';
import { type Firing, type HandlerResult, nonEmpty } from './effect.ts';
import type { Selection } from './select.ts';
import { testRule } from './test-rule.ts';

export type Merged = Pick<Outcome, 'verdict' | 'claudeReads' | 'userSees' | 'updatedInput' | 'halted'>;

const STRONGEST_FIRST: readonly Verdict[] = ['block', 'defer', 'ask', 'approve'];

/** The results that Claude Code acts on. */
function counted(event: EventName, effects: readonly HandlerResult[]): readonly HandlerResult[] {
  if (hasTrait(event, 'firstAnswerWins')) return effects.filter(({ verdict }) => verdict !== 'none').slice(0, 1);
  const blocking = effects.filter(({ verdict }) => verdict === 'block');
  if (hasTrait(event, 'blockDropsOtherAnswers') && blocking.length > 0) return blocking;
  if (hasTrait(event, 'onlyDenies') && effects.some(({ halted }) => halted)) return effects;
  const first = hasTrait(event, 'haltBlocks') ? effects.findIndex((one) => one.verdict === 'block' || one.halted) : -1;
  return first < 0 ? effects : effects.slice(0, first + 1);
}

function verdictOf(event: EventName, effects: readonly HandlerResult[], halted: boolean): Verdict {
  if (halted && hasTrait(event, 'haltBlocks')) return 'block';
  if (hasTrait(event, 'contextBlocks')) {
    return !halted && effects.some((one) => one.verdict === 'block' || (one.context.length > 0 && !one.isLate))
      ? 'block'
      : 'none';
  }
  return STRONGEST_FIRST.find((verdict) => effects.some((one) => one.verdict === verdict)) ?? 'none';
}

function reasonsOf(event: EventName, effects: readonly HandlerResult[], verdict: Verdict): string[] {
  const reasons = effects.filter((one) => one.verdict === verdict).map(({ reason }) => reason);
  if (verdict === 'approve') return [];
  if (verdict === 'ask' || hasTrait(event, 'showsFirstReason')) return nonEmpty(reasons[0]);
  return hasTrait(event, 'showsLastReason') ? nonEmpty(reasons.at(-1)) : nonEmpty(...reasons);
}

/** An approval that comes after an ask is dropped, and so is its rewrite. */
function lastRewriter(effects: readonly HandlerResult[]): HandlerResult | undefined {
  const asked = effects.findIndex(({ verdict }) => verdict === 'ask');
  return effects.findLast((one, at) => one.updatedInput && !(one.verdict === 'approve' && asked >= 0 && asked < at));
}

/** Combines the results of several hooks. Give them in the order in which their hooks finished. */
export function merge(event: EventName, all: readonly HandlerResult[], payload?: Firing['payload']): Merged {
  const effects = counted(event, all);
  const halts = effects.some((effect) => effect.halted);
  const said = verdictOf(event, effects, halts);
  // After an ask, a halt counts only if the user allows the call.
  const halted = halts && said !== 'ask';
  const rewriter = said === 'block' || said === 'defer' ? undefined : lastRewriter(effects);
  const verdict = rewriter?.breaksInput ? 'block' : said;
  const reasons = reasonsOf(event, effects, verdict);
  const reader = reasonReader(event);
  const turnEnds = halted || verdict === 'defer' || (verdict === 'block' && hasTrait(event, 'blockEndsTurn'));
  const userReads = reader === 'user' || verdict === 'ask' || turnEnds;
  const userSees = [...new Set([...(userReads ? reasons : []), ...effects.flatMap(({ messages }) => messages)])];
  const addressed = [
    ...(effects.findLast(({ toolOutput }) => toolOutput)?.toolOutput ?? []),
    ...(reader === 'claude' ? reasons : []),
    ...(rewriter?.breaksInput ? [] : effects.flatMap(({ context }) => context)),
    ...nonEmpty(effects.findLast(({ firstMessage }) => firstMessage)?.firstMessage),
  ];
  const claudeReads = isTypedCommand(event, payload) ? [...new Set([...addressed, ...userSees])] : addressed;
  return {
    verdict,
    claudeReads: turnEnds ? [] : claudeReads,
    userSees,
    ...(rewriter && !rewriter.breaksInput && { updatedInput: rewriter.updatedInput }),
    halted: halted || (turnEnds && hasTrait(event, 'afterToolCall')),
  };
}

/** What counts of the answer of a Bash hook that saw a Monitor call, or whose `if` matched only behind a wrapper. */
export function restricted(effect: HandlerResult, { seesMonitorAsBash, isWrapped }: Selection): HandlerResult {
  if (!isWrapped && !seesMonitorAsBash) return effect;
  const { verdict, toolOutput, problems } = effect;
  const isLost = isWrapped && (verdict === 'ask' || verdict === 'defer');
  const lost = `Its if matches only behind a wrapper such as env or timeout, where Claude Code ignores "${verdict}". Remove the if, or deny.`;
  return {
    ...effect,
    ...((isLost || verdict === 'approve') && { verdict: 'none', reason: undefined }),
    updatedInput: undefined,
    toolOutput: isWrapped ? undefined : toolOutput,
    problems: isLost ? [...problems, lost] : problems,
  };
}

/** Merges the hooks' results, and then applies the permission rule that overrides them, if there is one. */
export function mergeWithRules(
  effects: readonly HandlerResult[],
  { event, payload = {} }: Firing,
  configuration: Configuration,
): { merged: Merged; overridden?: { verdict: Verdict; rule: PermissionRule } } {
  const merged = merge(event, effects, payload);
  const rule = overridingRule(configuration, payload, merged);
  if (!rule) return { merged };
  const undecided = effects.map((effect): HandlerResult => ({ ...effect, verdict: 'none', reason: undefined }));
  return { merged: merge(event, undecided, payload), overridden: { verdict: merged.verdict, rule } };
}

/** The rule that covers a call and beats the hooks' verdict: a deny rule beats an ask, and an ask rule an approval. */
export function overridingRule(
  { permissionRules, site }: Configuration,
  call: Readonly<Record<string, unknown>>,
  { verdict, updatedInput }: { verdict: Verdict; updatedInput?: unknown },
): PermissionRule | undefined {
  const payload: typeof call = { ...call, tool_input: updatedInput ?? call.tool_input };
  // On PermissionRequest, only an approval that gives an input is checked against the rules again.
  const isChecked =
    hasTrait(call.hook_event_name, 'beforeEveryCall') ||
    (hasTrait(call.hook_event_name, 'decidesToolCall') && updatedInput);
  if (!isChecked || (verdict !== 'approve' && verdict !== 'ask')) return undefined;
  const isEdit = EDIT_TOOLS.some((tool) => tool === payload.tool_name);
  return permissionRules.find(({ behaviour, rule }) => {
    const { tool, pattern } = parseRule(rule);
    // Unlike an `if`, a permission rule for Edit covers every tool that edits.
    const covering = { tool: isEdit && tool === 'Edit' ? String(payload.tool_name) : tool, pattern };
    const covers = ['yes', 'wrapped'].includes(testRule(covering, payload, site));
    return covers && behaviour !== 'allow' && behaviour !== verdict;
  });
}
