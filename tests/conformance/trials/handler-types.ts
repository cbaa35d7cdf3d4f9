import type { EventName } from '../../../src/claude/contract/payloads.ts';
import type { Replies } from '../../../src/claude/contract/scenario.ts';
import type { Trial } from '../trial.ts';
import { decide, hooks, type Json, SETTINGS, specific, trial } from './parts.ts';

const HTTP = { type: 'http', url: '@URL@' };
const MCP = { type: 'mcp_tool', server: 'tracker', tool: 'reply' };
const PROMPT = { type: 'prompt', prompt: 'Is it fine? $ARGUMENTS' };
const AGENT = { type: 'agent', prompt: 'Check it. $ARGUMENTS' };
const NO = { model: { ok: false, reason: 'MARK_model' } };
const DENY = JSON.stringify(decide('deny'));

const using = (what: string, event: EventName, handler: Json, replies: Replies): Trial =>
  trial(`${handler.type}: ${what} on ${event}`, event, { [SETTINGS]: hooks(event, { hooks: [handler] }) }, { replies });

/** The handlers that are no command. */
export const HANDLER_TRIALS: Trial[] = [
  using('a deny', 'PreToolUse', HTTP, { http: { body: DENY } }),
  using('status 403 with a deny', 'PreToolUse', HTTP, { http: { status: 403, body: DENY } }),
  using('status 500 under onFailure', 'PreToolUse', { ...HTTP, onFailure: 'block' }, { http: { status: 500 } }),
  using('plain text', 'UserPromptSubmit', HTTP, { http: { body: 'MARK_text' } }),
  using('plain text under onFailure', 'PreToolUse', { ...HTTP, onFailure: 'block' }, { http: { body: 'MARK_text' } }),
  using('context', 'SessionStart', HTTP, {
    http: { body: JSON.stringify(specific('SessionStart', { additionalContext: 'MARK_a' })) },
  }),
  using('a deny', 'PreToolUse', MCP, { mcp: { text: DENY } }),
  using('plain text', 'UserPromptSubmit', MCP, { mcp: { text: 'MARK_text' } }),
  using('plain text at launch', 'SessionStart', MCP, { mcp: { text: 'MARK_text' } }),
  using('a call at exit', 'SessionEnd', MCP, { mcp: { text: '' } }),
  using('broken JSON', 'PostCompact', HTTP, { http: { body: '{"reason": "MARK_a",}' } }),
  using(
    'broken JSON under onFailure',
    'PreToolUse',
    { ...HTTP, onFailure: 'block' },
    { http: { body: '{"reason": "MARK_a",}' } },
  ),
  using('a type that it does not take', 'PreSkillShellCommand', AGENT, { model: { ok: true } }),
  trial('prompt: unsupported and unmatched on PreSkillShellCommand', 'PreSkillShellCommand', {
    [SETTINGS]: hooks('PreSkillShellCommand', { matcher: 'Other', hooks: [PROMPT] }),
  }),
  using('a yes', 'PreToolUse', PROMPT, { model: { ok: true } }),
  using('a no', 'PreToolUse', PROMPT, NO),
  using('a no with continueOnBlock', 'PreToolUse', { ...PROMPT, continueOnBlock: true }, NO),
  using('a no', 'Stop', PROMPT, NO),
  using('a no', 'PreToolUse', AGENT, NO),
  using('a no', 'Stop', AGENT, NO),
];
