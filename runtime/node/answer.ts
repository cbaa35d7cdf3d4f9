import { CONTEXT_CAP } from '../../src/claude/contract/limits.ts';
import type { Payload } from '../../src/claude/contract/payloads.ts';
import { renderContext } from './context.ts';
import type { Decision } from './decisions.ts';
import type { PermissionFields } from './run-body.ts';
import { hideSecrets } from './secret-checks.ts';
import { cleanStart, clip } from './text.ts';

/** What a hook's process gives Claude Code. */
export interface ProcessOutput {
  exitCode: number;
  stdout: string;
  stderr: string;
}

export const SILENCE: ProcessOutput = { exitCode: 0, stdout: '', stderr: '' };

/** The texts of all the decisions of these kinds as one message, or undefined if there is no such decision. */
function messageIn(decisions: readonly Decision[], ...kinds: Decision['kind'][]): string | undefined {
  const texts = decisions.flatMap((each) => (kinds.includes(each.kind) && 'text' in each ? [each.text] : []));
  return texts.length > 0 ? cleanStart(texts.join('\n'), CONTEXT_CAP, hideSecrets) : undefined;
}

/** Claude Code tells nobody which hook refused a call or a prompt in JSON, so the reason does. `log` reads this. */
function signed(hookName: string, reason: string): string {
  const signature = ` (hook: ${hookName})`;
  return reason ? clip(reason, CONTEXT_CAP - signature.length) + signature : signature.trimStart();
}

function permissionFields(hookName: string, payload: Payload, decisions: readonly Decision[]): object {
  const kind = (['deny', 'ask', 'approve'] as const).find((wanted) => decisions.some((each) => each.kind === wanted));
  if (!kind) return {};
  const message = messageIn(decisions, kind) ?? '';
  const reason = kind === 'deny' ? signed(hookName, message) : message || undefined;
  const behavior = kind === 'approve' ? 'allow' : kind;
  if (payload.hook_event_name !== 'PermissionRequest') {
    // Claude Code ignores an approval of a plan that comes without an input.
    const isPlan = kind === 'approve' && 'tool_input' in payload && payload.tool_name === 'ExitPlanMode';
    const input = isPlan && { updatedInput: payload.tool_input };
    return { permissionDecision: behavior, permissionDecisionReason: reason, ...input };
  }
  return { decision: { behavior, ...(kind === 'deny' && { message: reason }) } };
}

function specificFields(hookName: string, payload: Payload, decisions: readonly Decision[]): Record<string, unknown> {
  const fields: Record<string, unknown> = { ...permissionFields(hookName, payload, decisions) };
  const sections = decisions.filter((each) => each.kind === 'context');
  if (sections.length > 0) fields.additionalContext = renderContext(hookName, sections);
  for (const each of decisions) {
    if (each.kind === 'extra') Object.assign(fields, each.fields);
    // Claude Code replaces the whole input with this one.
    if (each.kind === 'rewrite' && 'tool_input' in payload) {
      fields.updatedInput = { ...(fields.updatedInput ?? payload.tool_input), ...each.changes };
    }
  }
  const { decision } = fields as PermissionFields;
  // With an input, Claude Code checks the user's deny and ask rules again; without one, an approval beats an ask rule.
  // For a question, the input would be an empty answer.
  if (decision?.behavior === 'allow' && 'tool_input' in payload && payload.tool_name !== 'AskUserQuestion')
    fields.decision = { ...decision, updatedInput: decision.updatedInput ?? payload.tool_input };
  return fields;
}

/** Turns decisions into the output format of the payload's event. */
export function answerFor(hookName: string, payload: Payload, decisions: readonly Decision[]): ProcessOutput {
  if (decisions.length === 0) return SILENCE;
  const hookEventName = payload.hook_event_name;
  const specific = specificFields(hookName, payload, decisions);
  if (hookEventName === 'WorktreeCreate') return { ...SILENCE, stdout: `${specific.worktreePath ?? ''}\n` };
  const objection = messageIn(decisions, 'block', 'blockOnce');
  const reason =
    objection !== undefined && hookEventName === 'UserPromptSubmit' ? signed(hookName, objection) : objection;
  const stopReason = messageIn(decisions, 'halt');
  const output = {
    ...(reason !== undefined && { decision: 'block', reason }),
    ...(stopReason !== undefined && { continue: false, stopReason }),
    systemMessage: messageIn(decisions, 'warn'),
    terminalSequence: messageIn(decisions, 'terminal'),
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName, ...specific } }),
  };
  return { ...SILENCE, stdout: `${JSON.stringify(output)}\n` };
}
