// Other agents run Claude Code's hooks, but name events, tools and fields differently. Hooks see Claude Code's names.
import { isObject } from './text.ts';

/** From the agent's names to Claude Code's. */
export type Names = Readonly<Record<string, string>>;

export interface Agent {
  /** A field that only its payloads have, or one that they have where they lack the field `without`. */
  mark: string;
  without?: string;
  fields: Names;
  events: Names;
  tools: Names;
  /** The fields of the input of these tools. */
  inputs: Readonly<Record<string, Names>>;
  /** The key at the top of an answer where it reads context. */
  contextKey: string;
  /** It would run a call that a hook wants confirmed, so such a call is denied. */
  ignoresAsk?: 1;
}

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
    ignoresAsk: 1,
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
};

/** Undefined for Claude Code. */
export function agentOf(sent: unknown): Agent | undefined {
  if (!isObject(sent)) return undefined;
  return Object.values(AGENTS).find(
    ({ mark, without = '', events, tools }) =>
      (mark in sent && !(without in sent)) ||
      Object.hasOwn(events, String(sent.hook_event_name)) ||
      Object.hasOwn(tools, String(sent.tool_name)),
  );
}
