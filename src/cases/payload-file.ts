import { existsSync } from 'node:fs';
import { EVENT_NAMES, isEventName, payloadFields } from '../claude/contract/events.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { SAMPLES } from '../claude/contract/samples.ts';
import type { Scenario } from '../claude/contract/scenario.ts';
import { didYouMean } from '../support/closest.ts';
import { isObject, type JsonObject } from '../support/json.ts';
import { MEGABYTE, readText } from '../support/read-text.ts';
import { UserError } from '../support/user-error.ts';

const MAX_BYTES = 64 * MEGABYTE;

/** The event that a payload field implies. The first match wins. */
const EVENT_BY_FIELD: Readonly<Record<string, EventName>> = {
  tool_response: 'PostToolUse',
  tool_input: 'PreToolUse',
  tool_name: 'PreToolUse',
  prompt: 'UserPromptSubmit',
  stop_hook_active: 'Stop',
};

/** Common wrong names for payload fields, and the right ones. */
const MISNAMED_FIELDS: Readonly<Record<string, string>> = {
  tool_result: 'tool_response',
  tool_output: 'tool_response',
  user_prompt: 'prompt',
  tool: 'tool_name',
};

export function eventNamed(name: unknown): EventName {
  if (isEventName(name)) return name;
  const hint = didYouMean(String(name), EVENT_NAMES) || ` The events are ${EVENT_NAMES.join(', ')}.`;
  throw new UserError(`Claude Code has no event named ${JSON.stringify(name)}.${hint}`);
}

const lettersOf = (name: string): string => name.toLowerCase().replace(/[-_.:]/g, '');

/**
 * A file of that name takes precedence. Case and separators are ignored, so `pre-tool-use-bash` is `PreToolUse.Bash`.
 */
function sampleNamed(name: string): Scenario | undefined {
  return existsSync(name) ? undefined : [...SAMPLES].find(([known]) => lettersOf(known) === lettersOf(name))?.[1];
}

export const isSampleName = (name: string): boolean => sampleNamed(name) !== undefined;

/** The JSON text of a payload file, of stdin for `-`, or of a bundled sample. */
export function payloadText(name: string): string {
  const sample = sampleNamed(name);
  if (sample) return JSON.stringify({ hook_event_name: sample.event, ...sample.fields });
  if (name === '-' || existsSync(name)) return readText(name, MAX_BYTES);
  const hint = didYouMean(name, [...SAMPLES.keys()]) || ' `hookwright test --samples` lists the samples.';
  throw new UserError(`${name} is neither a file nor a bundled sample.${hint}`);
}

export function parsePayloadText(name: string, text: string): JsonObject {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${name} is not valid JSON: ${(error as Error).message}. Give it one payload, as strict JSON.`);
  }
  if (isObject(value)) return value;
  throw new UserError(`${name} must hold one JSON object, such as {"hook_event_name": "Stop"}.`);
}

/** The event that a payload names or implies. `chosen` is the user's, and must not contradict it. */
export function eventOfPayload(payload: JsonObject, chosen?: EventName): EventName | undefined {
  if (payload.hook_event_name === undefined) {
    return chosen ?? Object.entries(EVENT_BY_FIELD).find(([field]) => field in payload)?.[1];
  }
  const named = eventNamed(payload.hook_event_name);
  if (chosen && chosen !== named) throw new UserError(`The payload is for ${named}, not ${chosen}. Leave out --event.`);
  return named;
}

/** The fields of a hand-made payload that Claude Code never sends. A hook that reads one works only in tests. */
export function inventedFields(event: EventName, payload: Readonly<JsonObject> = {}): string[] {
  return Object.keys(payload).filter((field) => !payloadFields(event).includes(field));
}

export function describeInvented(event: EventName, field: string): string {
  const hint = didYouMean(MISNAMED_FIELDS[field] ?? field, payloadFields(event));
  return `The payload has ${field}, which Claude Code never sends on ${event}.${hint}`;
}
