import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { EVENTS } from '../../claude/contract/events.ts';
import type { Scenario } from '../../claude/contract/scenario.ts';
import type { JsonObject } from '../../support/json.ts';

/** Claude Code lets no plugin change these. */
const READ_ONLY_FIELDS = ['hook_event_name', 'session_id', 'transcript_path', 'cwd', 'permission_mode', 'agent_id'];

/** Ids and paths that a correct hook does not depend on, so Claude Code's values are kept. */
const SESSION_IDS = [
  'session_id',
  'transcript_path',
  'agent_transcript_path',
  'scratchpad_dir',
  'prompt_id',
  'agent_id',
  'tool_use_id',
  'turn_id',
  'message_id',
  'context_window',
  'mcp_server',
];

/** Claude Code's values are kept for these too, unless the scenario sets them. */
const INCIDENTAL = ['duration_ms', 'permission_suggestions'];

/** The part of the wanted payload that the hooks must get: the event's own fields, and all that the scenario sets. */
export function essentials({ event, fields }: Scenario, wanted: JsonObject): JsonObject {
  const matters = (name: string): boolean => {
    if (INCIDENTAL.includes(name)) return name in fields;
    // A transcript that exists was put there for the hook to read.
    return !SESSION_IDS.includes(name) || (name.endsWith('transcript_path') && existsSync(String(fields[name])));
  };
  const names = Object.keys({ ...EVENTS[event].sample, ...fields }).filter(matters);
  return Object.fromEntries(names.map((name) => [name, wanted[name]]));
}

/** The fields to replace in Claude Code's payload so that it has the essential values. */
export function overlay(essential: JsonObject, payload: JsonObject): JsonObject {
  const differs = ([name, value]: [string, unknown]): boolean => !isDeepStrictEqual(payload[name], value);
  return Object.fromEntries(
    Object.entries(essential).filter((entry) => differs(entry) && !READ_ONLY_FIELDS.includes(entry[0])),
  );
}

/** The path of the first wanted value that `sent` lacks. Claude Code may add fields, such as a tool's defaults. */
export function firstMismatch(wanted: unknown, sent: unknown, path = ''): string | undefined {
  if (typeof wanted !== 'object' || wanted === null || Array.isArray(wanted)) {
    return wanted === undefined || isDeepStrictEqual(wanted, sent) ? undefined : path;
  }
  return Object.entries(wanted)
    .map(([name, value]) => firstMismatch(value, Object(sent)[name], path ? `${path}.${name}` : name))
    .find((mismatch) => mismatch !== undefined);
}
