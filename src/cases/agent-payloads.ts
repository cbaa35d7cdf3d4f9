// A case's payload as Codex CLI and Copilot CLI send it. The case itself is never given to either.
import { hasTrait } from '../claude/contract/event-traits.ts';
import type { JsonObject } from '../support/json.ts';

/** A call of Write or Edit as the text of an `apply_patch`. */
function patchOf(payload: JsonObject): string {
  const { file_path: path, content = '', old_string = '', new_string = '' } = Object(payload.tool_input);
  const marked = (sign: string, text: string): string => text.replace(/\n$/, '').replace(/^/gm, sign);
  const change =
    payload.tool_name === 'Write'
      ? `Add File: ${path}\n${marked('+', content)}`
      : `Update File: ${path}\n@@\n${marked('-', old_string)}\n${marked('+', new_string)}`;
  return `*** Begin Patch\n*** ${change}\n*** End Patch\n`;
}

const isWrite = ({ tool_name: tool }: JsonObject): boolean => tool === 'Write' || tool === 'Edit';

/** Undefined for an event or a tool that Codex does not send. */
export function fromCodex(payload: JsonObject): JsonObject | undefined {
  const { hook_event_name: event, tool_name: tool, tool_input: input, tool_response: response } = payload;
  const sent = {
    ...payload,
    prompt_id: undefined,
    model: 'gpt-5.5',
    ...(!hasTrait(event, 'startsSession') && { turn_id: '1' }),
  };
  if (hasTrait(event, 'startsSession') || hasTrait(event, 'onEveryPrompt') || hasTrait(event, 'endsTurn')) return sent;
  if (!hasTrait(event, 'beforeEveryCall') && !hasTrait(event, 'hasToolResult')) return undefined;
  if (String(tool).startsWith('mcp__')) return sent;
  const result = hasTrait(event, 'hasToolResult') && { tool_response: String(Object(response).stdout ?? '') };
  if (tool === 'Bash') return { ...sent, ...result, tool_input: { command: Object(input).command } };
  if (!isWrite(payload)) return undefined;
  return { ...sent, ...result, tool_name: 'apply_patch', tool_input: { command: patchOf(payload) } };
}

const COPILOT = { transcript_path: undefined, timestamp: '2026-01-01T00:00:00.000Z' };

/** Undefined for anything but a call of the shell or a file tool, before it runs. */
export function fromCopilot(payload: JsonObject): JsonObject | undefined {
  if (!hasTrait(payload.hook_event_name, 'beforeEveryCall')) return undefined;
  if (payload.tool_name === 'Bash') return { ...payload, ...COPILOT };
  if (!isWrite(payload) && payload.tool_name !== 'Read') return undefined;
  const { file_path: path, content, old_string, new_string } = Object(payload.tool_input);
  return { ...payload, ...COPILOT, tool_input: { path, file_text: content, old_str: old_string, new_str: new_string } };
}

/** Under some models, Copilot writes through patches alone. */
export function patchFromCopilot(payload: JsonObject): JsonObject | undefined {
  if (!hasTrait(payload.hook_event_name, 'beforeEveryCall') || !isWrite(payload)) return undefined;
  return { ...payload, ...COPILOT, tool_name: 'Edit', tool_input: patchOf(payload) };
}
