import type { EventName } from '../../../src/claude/contract/payloads.ts';
import { type Json, rewrite, specific, takes } from './parts.ts';

type Output = Json | string;

/** The answers that only some events have a key for. */
function ownOutputs(event: EventName, id: string): Record<string, Output> {
  const inside = (fields: Json): Json => specific(event, fields);
  const decision = (permissionDecision: string, more: Json = {}): Json =>
    inside({ permissionDecision, permissionDecisionReason: `MARK_${id}_why`, ...more });
  const context = { additionalContext: `MARK_${id}_context` };
  return {
    ...(takes(event, 'permissionDecision') && {
      ...Object.fromEntries(['allow', 'deny', 'ask', 'defer', 'DENY'].map((word) => [word, decision(word)])),
      'deny, no reason': inside({ permissionDecision: 'deny' }),
      'deny and context': decision('deny', context),
      'ask and context': decision('ask', context),
      'defer and context': decision('defer', context),
      'allow and block': { ...decision('allow'), decision: 'block', reason: `MARK_${id}_reason` },
      'ask and block': { ...decision('ask'), decision: 'block', reason: `MARK_${id}_reason` },
      'deny and approve': { ...decision('deny'), decision: 'approve', reason: `MARK_${id}_reason` },
      'deny and halt': { ...decision('deny'), continue: false },
    }),
    ...(takes(event, 'updatedInput') && {
      rewrite: inside(rewrite(id)),
      'allow and rewrite': decision('allow', rewrite(id)),
      'ask and rewrite': decision('ask', rewrite(id)),
      'rewrite in part': inside({ updatedInput: { description: 'Only this' } }),
    }),
    ...(takes(event, 'decision') && {
      allow: inside({ decision: { behavior: 'allow' } }),
      'allow and rewrite': inside({ decision: { behavior: 'allow', ...rewrite(id) } }),
      deny: inside({ decision: { behavior: 'deny', message: `MARK_${id}_why` } }),
      'deny and interrupt': inside({ decision: { behavior: 'deny', message: `MARK_${id}_why`, interrupt: true } }),
      'permissionDecision in its place': decision('deny'),
    }),
    ...(takes(event, 'action') &&
      Object.fromEntries(['accept', 'decline', 'cancel'].map((action) => [action, inside({ action, content: {} })]))),
    ...(takes(event, 'initialUserMessage') && { message: inside({ initialUserMessage: `MARK_${id}_first` }) }),
    ...(takes(event, 'retry') && { retry: inside({ retry: true }) }),
    ...(takes(event, 'updatedToolOutput') && {
      'tool output': inside({ updatedToolOutput: { stdout: `MARK_${id}_result`, stderr: '', interrupted: false } }),
      'tool output as text': inside({ updatedToolOutput: `MARK_${id}_result` }),
    }),
    ...(takes(event, 'worktreePath') && {
      path: '@ROOT@/worktree',
      'path after a log line': `MARK_${id}_text\n@ROOT@/worktree`,
    }),
  };
}

/** What a hook named `id` may print on an event, sound or not, by name. */
export function outputsFor(event: EventName, id: string): Record<string, string> {
  const block = { decision: 'block', reason: `MARK_${id}_reason` };
  const context = specific(event, { additionalContext: `MARK_${id}_context` });
  const misaddressed = specific(event === 'Stop' ? 'PostToolUse' : 'Stop', { additionalContext: `MARK_${id}_context` });
  const halt = { continue: false, stopReason: `MARK_${id}_stop` };
  const outputs: Record<string, Output> = {
    nothing: '',
    text: `MARK_${id}_text`,
    'long text': `MARK_${id}_start ${'word '.repeat(2400)}MARK_${id}_end`,
    'empty object': {},
    list: JSON.stringify([block]),
    block,
    'block, no reason': { decision: 'block' },
    'block, pretty': JSON.stringify(block, null, 2),
    approve: { decision: 'approve', reason: `MARK_${id}_reason` },
    'unknown decision': { ...block, decision: 'deny' },
    context,
    'long context': specific(event, { additionalContext: `MARK_${id}_start ${'word '.repeat(2400)}MARK_${id}_end` }),
    'context at the top': { additionalContext: `MARK_${id}_context` },
    'context, no event name': { hookSpecificOutput: { additionalContext: `MARK_${id}_context` } },
    'context for another event': misaddressed,
    'block and context for another event': { ...block, ...misaddressed },
    'block and context': { ...block, ...context },
    'block and an unknown key': { ...block, extra: 1 },
    'block and a null': { ...block, systemMessage: null },
    'block after a banner': `MARK_${id}_text\n${JSON.stringify(block)}`,
    'block twice': `${JSON.stringify(block)}\n${JSON.stringify(block)}`,
    'broken JSON': `{"decision": "block", "reason": "MARK_${id}_reason",}`,
    systemMessage: { systemMessage: `MARK_${id}_message` },
    halt,
    'halt and block': { ...halt, ...block },
    'halt and context': { ...halt, ...context },
    ...ownOutputs(event, id),
  };
  const texts = Object.entries(outputs).map(([name, output]) => [
    name,
    typeof output === 'string' ? output : JSON.stringify(output),
  ]);
  return Object.fromEntries(texts);
}
