import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ConfiguredHandler } from '../claude/config/model.ts';
import { EVENTS, isEventName, isToolEvent } from '../claude/contract/events.ts';
import { matches, parseMatcher } from '../claude/contract/matcher.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import type { Scenario } from '../claude/contract/scenario.ts';
import { SAMPLE_TOOLS, sampleToolResponse } from '../claude/contract/tool-samples.ts';
import { SHELL_TOOLS } from '../claude/contract/tools.ts';
import type { JsonObject } from '../support/json.ts';
import { UserError } from '../support/user-error.ts';
import type { CaseEvent } from './case-schema.ts';
import { statOf } from './paths.ts';

/** The folders that a step's paths start from. */
export interface Folders {
  projectDir: string;
  homeDir: string;
}

type Registered = readonly Pick<ConfiguredHandler, 'event' | 'matcher'>[];

export const BROKEN_JSON = '{"hook_event_name": ';
export const OLD_TEXT = 'old text\n';
export const NEW_TEXT = 'new text\n';
const TOOLS = { bash: 'Bash', write: 'Write', edit: 'Edit', read: 'Read' } as const;

export function pathIn({ projectDir, homeDir }: Folders, path: string): string {
  const expanded = path.replace(/^~(?=\/|$)/, () => homeDir);
  return resolve(projectDir, expanded);
}

/** A copy of a value with every text changed, keys too. */
export function mapTexts<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [change(key), mapTexts(item, change)])) as T;
}

/** A text with other spellings for some folders. The deepest folder wins, and no part of a longer name is touched. */
export function withFoldersReplaced(text: string, pairs: readonly (readonly [string, string])[]): string {
  const present = pairs.filter(([folder]) => folder.length > 1 && text.includes(folder));
  if (present.length === 0) return text;
  const folders = present.map(([folder]) => folder).sort((a, b) => b.length - a.length);
  const any = new RegExp(
    `(?<![\\w./}-])(?:${folders.map((each) => each.replace(/[^\w/]/g, '\\$&')).join('|')})(?![\\w.-])`,
    'g',
  );
  return text.replace(any, (found) => present.find(([folder]) => folder === found)?.[1] ?? found);
}

function toolOf(step: CaseEvent): string | undefined {
  const named = Object.entries(TOOLS).filter(([key]) => step[key as keyof typeof TOOLS] !== undefined);
  const keys = [...named.map(([key]) => key), ...(step.prompt === undefined ? [] : ['prompt'])];
  if (keys.length > 1) throw new UserError(`${keys.join(' and ')} are separate events. Give one of them.`);
  return (step.payload?.tool_name as string | undefined) ?? named[0]?.[1];
}

export function eventOf(step: CaseEvent, handlers: Registered): EventName {
  const named = step.event ?? step.payload?.hook_event_name;
  if (isEventName(named)) return named;
  if (step.prompt !== undefined) return 'UserPromptSubmit';
  if (step.error !== undefined) return 'PostToolUseFailure';
  if (step.result !== undefined) return 'PostToolUse';
  const tool = toolOf(step);
  if (tool === undefined && !step.payload?.tool_input) return handlers[0]?.event ?? 'PreToolUse';
  const onTools = handlers.filter(({ event }) => isToolEvent(event));
  return (onTools.find(({ event, matcher }) => matches(matcher, event, tool)) ?? onTools[0])?.event ?? 'PreToolUse';
}

/** A value that the hook's matcher accepts, such as a tool name, for a case that gives none. */
function matchingField(event: EventName, handlers: Registered, isMalformed: boolean): JsonObject {
  const { matcher: facts, sample } = EVENTS[event];
  const matchers = handlers.filter((each) => each.event === event).map(({ matcher }) => matcher);
  if (!facts || !(isMalformed || isToolEvent(event))) return {};
  const written = matchers.flatMap((text) => {
    const matcher = parseMatcher(text, event);
    return matcher.kind === 'names' ? matcher.names : (text ?? '').replace(/\.[*+]/g, 'x').split(/[|^$()]/);
  });
  const known = isToolEvent(event) ? SAMPLE_TOOLS : (facts.values ?? []);
  const subject = [String((sample as JsonObject)[facts.field]), ...known, ...(isMalformed ? written : [])].find(
    (each) => matchers.some((matcher) => matches(matcher, event, each)),
  );
  return subject ? { [facts.field]: subject } : {};
}

function inputOf({ bash, write, edit, read, content = NEW_TEXT }: CaseEvent, folders: Folders): JsonObject | undefined {
  if (bash !== undefined) return { command: bash };
  if (write !== undefined) return { file_path: pathIn(folders, write), content };
  if (read !== undefined) return { file_path: pathIn(folders, read) };
  if (edit === undefined) return undefined;
  const file_path = pathIn(folders, edit);
  const old_string = statOf(file_path)?.isFile() ? readFileSync(file_path, 'utf8') : OLD_TEXT;
  return { file_path, old_string, new_string: content, replace_all: false };
}

function resultOf(result: unknown, tool: string, input: unknown): unknown {
  if (!(SHELL_TOOLS as readonly string[]).includes(tool)) return result;
  const given = typeof result === 'string' ? { stdout: result } : result;
  return Object.assign(Object(sampleToolResponse(tool, input)), given);
}

/** The scenario that a step describes. `handlers` fill in what it leaves open. */
export function scenarioOf(step: CaseEvent, handlers: Registered, folders: Folders): Scenario {
  const event = eventOf(step, handlers);
  const tool = toolOf(step);
  const input = inputOf(step, folders);
  const has = (field: string, key: string): void => {
    if (!(field in EVENTS[event].sample)) throw new UserError(`${event} has no ${key}. Choose another event.`);
  };
  const fields: JsonObject = matchingField(event, handlers, step.malformed !== undefined);
  if (input) has('tool_input', 'tool call');
  if (tool) fields.tool_name = tool;
  for (const [key, field] of [
    ['prompt', 'prompt'],
    ['error', 'error'],
    ['result', 'tool_response'],
  ] as const) {
    if (step[key] === undefined) continue;
    has(field, key);
    fields[field] = key === 'result' ? resultOf(step.result, String(fields.tool_name ?? 'Bash'), input) : step[key];
  }
  if (step.cwd !== undefined) fields.cwd = pathIn(folders, step.cwd);
  const { hook_event_name: _, ...payload } = step.payload ?? {};
  Object.assign(fields, payload, input && { tool_input: { ...input, ...Object(payload.tool_input) } });
  const rawStdin = step.malformed === true ? BROKEN_JSON : step.malformed;
  return { event, fields, rawStdin, replies: step.replies };
}
