import { DECISIONS } from '../../src/claude/contract/decisions.ts';
import type { EventName, Payload } from '../../src/claude/contract/payloads.ts';
import { isObject } from './text.ts';

export const MAX_PAYLOAD_BYTES = 32 * 1024 * 1024;

/** The field of a tool's input without which a guard would pass the call unseen. */
export const KEY_FIELDS: Readonly<Record<string, string>> = {
  Bash: 'command',
  PowerShell: 'command',
  Write: 'file_path',
  Edit: 'file_path',
  Read: 'file_path',
};

function faultOf(payload: unknown): string | undefined {
  if (!isObject(payload)) return 'it is not a JSON object';
  const { hook_event_name: event, tool_name: tool, tool_input: input } = payload;
  if (typeof event !== 'string' || !Object.hasOwn(DECISIONS, event)) return 'hook_event_name names no known event';
  if (event === 'UserPromptSubmit' && typeof payload.prompt !== 'string') return 'it has no prompt';
  if (!/ToolUse|^Permission|^PreSkill/.test(event)) return undefined;
  if (typeof tool !== 'string' || !isObject(input)) return 'it has no tool_name or no tool_input';
  const field = Object.hasOwn(KEY_FIELDS, tool) ? KEY_FIELDS[tool] : undefined;
  return field && typeof input[field] !== 'string' ? `it has no tool_input.${field}` : undefined;
}

/** Throws on a malformed payload, without quoting it: it may hold a secret. */
export function parseJson(text: string): unknown {
  try {
    // Trimming also drops the byte-order mark that some other agents send.
    return JSON.parse(text.trim());
  } catch {
    throw new Error('malformed payload: stdin is not JSON');
  }
}

export function checkPayload(payload: unknown): Payload<EventName> {
  const fault = faultOf(payload);
  if (fault) throw new Error(`malformed payload: ${fault}`);
  return payload as Payload;
}

export function isRepeatedStop(payload: Payload): boolean {
  return 'stop_hook_active' in payload && payload.stop_hook_active === true;
}
