import { hasTrait } from '../../claude/contract/event-traits.ts';
import { EVENTS, isEventName } from '../../claude/contract/events.ts';
import {
  type HookOutput,
  type OutputType,
  PERMISSION_ANSWER,
  specificOutputType,
  TOP_LEVEL_OUTPUT,
} from '../../claude/contract/output.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { isObject, type JsonObject, parseObject } from '../../support/json.ts';

/** A hook's stdout, as Claude Code reads it. */
export type ParsedStdout =
  /** Possibly empty. */
  | { kind: 'text'; text: string }
  /** With a `fault`, `output` is the part that Claude Code still acts on. */
  | { kind: 'json'; output: HookOutput; fault?: string }
  /** A first line of `{"async": true}` sends the hook to the background. */
  | { kind: 'detached'; rest: string }
  /** `fault` completes "Its JSON …". With `wrongEvent` it is well formed, but names another event. */
  | { kind: 'invalid' | 'wrongEvent'; fault: string; isQuoted?: true };

export function hasOutputKey(object: JsonObject): boolean {
  return Object.keys(object).some((key) => Object.hasOwn(TOP_LEVEL_OUTPUT, key));
}

function fits(value: unknown, type: OutputType): boolean {
  if (typeof type !== 'string') return type.includes(value as string);
  if (type === 'object') return isObject(value);
  return type === 'list' ? Array.isArray(value) : type === 'any' || typeof value === type;
}

const TYPE_WORDS = { string: 'text', boolean: 'true or false', object: 'an object', list: 'a list', any: 'anything' };

function typeFault(object: JsonObject, types: Readonly<Record<string, OutputType | undefined>>): string | undefined {
  for (const [key, type] of Object.entries(types)) {
    if (!type || !(key in object) || fits(object[key], type)) continue;
    const wanted = typeof type === 'string' ? TYPE_WORDS[type] : type.map((text) => `"${text}"`).join(' or ');
    return `has ${key}: ${JSON.stringify(object[key]).slice(0, 60)}. Make it ${wanted}, or leave it out`;
  }
  return undefined;
}

/** Claude Code checks `hookSpecificOutput` against the event that it names, and only then compares the names. */
function specificFault(specific: JsonObject, event: EventName): string | undefined {
  const named = specific.hookEventName;
  if (!isEventName(named) || !EVENTS[named].outputKeys) {
    if (!EVENTS[event].outputKeys) return `has hookSpecificOutput, which ${event} does not take. Remove it`;
    return `lacks "hookEventName": "${event}" inside hookSpecificOutput. Add it`;
  }
  const keys = EVENTS[named].outputKeys ?? [];
  const fault = typeFault(specific, Object.fromEntries(keys.map((key) => [key, specificOutputType(named, key)])));
  if (keys.includes('worktreePath') && !('worktreePath' in specific)) return 'lacks worktreePath. Add it';
  if (fault || !hasTrait(named, 'usesDecisionObject')) return fault;
  if (isObject(specific.decision) && 'behavior' in specific.decision) {
    return typeFault(specific.decision, PERMISSION_ANSWER);
  }
  return 'lacks "decision": {"behavior": "allow" or "deny"} inside hookSpecificOutput. Add it';
}

function withWrongEventName({ hookSpecificOutput, ...rest }: HookOutput, event: EventName): ParsedStdout {
  const fault = `has "hookEventName": "${hookSpecificOutput?.hookEventName}". Write "${event}"`;
  if (hasTrait(event, 'toleratesWrongEventName')) return { kind: 'json', output: rest, fault };
  if (rest.decision === 'block' && !hasTrait(event, 'usesDecisionObject'))
    return { kind: 'json', output: { decision: 'block', reason: rest.reason }, fault };
  return { kind: 'wrongEvent', fault };
}

function readObject(object: JsonObject, event: EventName): ParsedStdout {
  const specific = object.hookSpecificOutput as JsonObject | undefined;
  const fault = typeFault(object, TOP_LEVEL_OUTPUT) ?? (specific && specificFault(specific, event));
  if (fault) return { kind: 'invalid', fault, isQuoted: true };
  if (!specific || specific.hookEventName === event) return { kind: 'json', output: object };
  return withWrongEventName(object, event);
}

export function parseStdout(stdout: string, event: EventName): ParsedStdout {
  const text = stdout.trim();
  if (!text.startsWith('{')) return { kind: 'text', text };
  const [first = '', ...others] = text.split('\n');
  if (parseObject(first)?.async === true) return { kind: 'detached', rest: others.join('\n') };
  if (!text.endsWith('}')) return { kind: 'text', text };
  const object = parseObject(text);
  if (object) return readObject(object, event);
  const lines = [first, ...others].filter((line) => line.trim()).map(parseObject);
  if (!lines.every((line) => line !== undefined)) {
    return { kind: 'invalid', fault: 'does not parse. Build it with a JSON library or jq, which escape the text' };
  }
  if (lines.some(hasOutputKey)) return { kind: 'invalid', fault: 'is several objects. Print exactly one' };
  return { kind: 'text', text };
}
