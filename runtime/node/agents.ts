// Other agents run Claude Code's hooks, but name events, tools and fields differently. Hooks see Claude Code's names.
import { isObject } from './text.ts';

/** From the agent's names to Claude Code's. */
export type Names = Readonly<Record<string, string>>;

export interface Agent {
  /** A field that only its payloads have, or one that they have with the field `beside` or without `without`. */
  mark: string;
  beside?: string;
  without?: string;
  fields: Names;
  events: Names;
  tools: Names;
  /** The fields of the input of these tools. */
  inputs: Readonly<Record<string, Names>>;
  /** The key at the top of an answer where it reads context, unless it reads Claude Code's. */
  contextKey?: string;
  /** It would run a call that a hook wants confirmed, so such a call is denied, with this after the reason. */
  insteadOfAsk?: string;
  /** By event, the only keys that it takes: any other voids the answer. It takes `allow` only beside a rewrite. */
  answerKeys?: Names;
}

const INSTEAD_OF_ASK = ' A hook cannot ask the user here. Stop, and ask them to do this step themselves.';

const FILE_INPUT = { path: 'file_path', file_text: 'content', old_str: 'old_string', new_str: 'new_string' };

/** The Python and Bash runtimes get a copy of this. */
export const AGENTS: Readonly<Record<string, Agent>> = {
  cursor: {
    mark: 'cursor_version',
    fields: { conversation_id: 'session_id', tool_output: 'tool_response', loop_count: 'stop_hook_active' },
    events: {
      preToolUse: 'PreToolUse',
      postToolUse: 'PostToolUse',
      postToolUseFailure: 'PostToolUseFailure',
      beforeSubmitPrompt: 'UserPromptSubmit',
      stop: 'Stop',
      subagentStop: 'SubagentStop',
      sessionStart: 'SessionStart',
      sessionEnd: 'SessionEnd',
      preCompact: 'PreCompact',
    },
    tools: { Shell: 'Bash' },
    inputs: { 'Write Read': { path: 'file_path', contents: 'content' } },
    contextKey: 'additional_context',
    insteadOfAsk: INSTEAD_OF_ASK,
  },
  copilot: {
    mark: 'timestamp',
    without: 'transcript_path',
    fields: {
      hookName: 'hook_event_name',
      sessionId: 'session_id',
      toolName: 'tool_name',
      toolInput: 'tool_input',
      tool_result: 'tool_response',
    },
    events: { permissionRequest: 'PermissionRequest' },
    tools: { bash: 'Bash', powershell: 'PowerShell', edit: 'Edit' },
    inputs: { 'Write Edit Read': FILE_INPUT, 'Grep Glob': { paths: 'path' } },
    contextKey: 'additionalContext',
  },
  codex: {
    mark: 'turn_id',
    beside: 'model',
    fields: {},
    events: {},
    tools: { apply_patch: 'Edit' },
    inputs: {},
    insteadOfAsk: INSTEAD_OF_ASK,
    answerKeys: {
      any: 'decision reason systemMessage',
      UserPromptSubmit: 'continue stopReason hookSpecificOutput hookEventName additionalContext',
      PreToolUse:
        'hookSpecificOutput hookEventName additionalContext permissionDecision permissionDecisionReason updatedInput',
      PostToolUse: 'continue stopReason hookSpecificOutput hookEventName additionalContext',
      Stop: 'continue stopReason',
    },
  },
};

/** Undefined for Claude Code. */
export function agentOf(sent: unknown): Agent | undefined {
  if (!isObject(sent)) return undefined;
  return Object.values(AGENTS).find(
    ({ mark, beside = mark, without = '', events, tools }) =>
      (mark in sent && beside in sent && !(without in sent)) ||
      Object.hasOwn(events, String(sent.hook_event_name)) ||
      Object.hasOwn(tools, String(sent.tool_name)),
  );
}
