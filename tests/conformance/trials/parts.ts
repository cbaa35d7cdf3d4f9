import { EVENTS } from '../../../src/claude/contract/events.ts';
import type { EventName } from '../../../src/claude/contract/payloads.ts';
import type { Scenario } from '../../../src/claude/contract/scenario.ts';
import { after, type Files, script, type Trial } from '../trial.ts';

export type Json = Record<string, unknown>;

export const SETTINGS = '.claude/settings.json';
const objection = (name: string): string => `echo MARK_${name} >&2; exit 2`;
export const BLOCK = objection('a');

export const print = (output: unknown): string =>
  `cat <<'OUT'\n${typeof output === 'string' ? output : JSON.stringify(output)}\nOUT`;
export const specific = (hookEventName: string, fields: Json): Json => ({
  hookSpecificOutput: { hookEventName, ...fields },
});
export const decide = (permissionDecision: string, name = 'a'): Json =>
  specific('PreToolUse', { permissionDecision, permissionDecisionReason: `MARK_${name}` });
export const rewrite = (name: string): Json => ({ updatedInput: { command: `touch MARK_${name}_input` } });

export const handler = (name: string, fields: Json = {}): Json => ({
  type: 'command',
  command: `"$CLAUDE_PROJECT_DIR"/${name}.sh`,
  ...fields,
});
export const hooks = (event: string, ...groups: unknown[]): { hooks: Json } => ({ hooks: { [event]: groups } });
export const frontmatter = (name: string, settings: Json): string =>
  `---\nname: ${name}\ndescription: A trial\nhooks: ${JSON.stringify(settings.hooks)}\n---\nGo on.\n`;
export const bashCall = (command: string): Json => ({ tool_name: 'Bash', tool_input: { command } });
export const WRITE_CALL = { tool_name: 'Write', tool_input: { file_path: '@PROJECT@/src/ran.ts', content: 'x' } };

/** Where the live engine's event differs from the contract's sample in a field that selects hooks. */
const FIELDS: Partial<Record<EventName, Json>> = {
  PreToolUse: bashCall('touch ran'),
  PermissionRequest: bashCall('touch ran'),
  PermissionDenied: bashCall('touch ../ran'),
  PostToolUse: bashCall('touch ran'),
  PostToolUseFailure: bashCall('touch missing/ran'),
  Notification: { notification_type: 'elicitation_response' },
  DirectoryAdded: { source: 'register_repo_root' },
};

export const scenarioOf = (event: EventName, fields: Json = {}): Scenario => ({
  event,
  fields: { ...FIELDS[event], ...fields },
});

/** FileChanged watches only the files that a matcher names. */
export const groupFor = (event: EventName, handlers: Json[], group: Json = {}): Json => ({
  ...(event === 'FileChanged' && { matcher: '.envrc' }),
  ...group,
  hooks: handlers,
});

export interface Options extends Pick<Trial, 'home' | 'plugin'>, Pick<Scenario, 'replies' | 'skill'> {
  group?: Json;
  handler?: Json;
  settings?: Json;
  fields?: Json;
  files?: Files;
  /** Whether the scripts may finish in any order. */
  together?: true;
}

export function trial(name: string, event: EventName, files: Files, options: Options = {}): Trial {
  const { fields, replies, skill, home, plugin } = options;
  const scenario = { ...scenarioOf(event, fields), replies, skill };
  return { name, scenario, files: { ...files, ...options.files }, home, plugin };
}

/** Scripts named a, b, c… in the project's settings, which finish in that order. */
export function on(name: string, event: EventName, bodies: string | string[], options: Options = {}): Trial {
  const named = [bodies]
    .flat()
    .map((body, at) => [String.fromCharCode(97 + at), after(options.together ? 0 : at, body)] as const);
  const handlers = named.map(([id]) => handler(id, options.handler));
  const settings = { ...hooks(event, groupFor(event, handlers, options.group)), ...options.settings };
  const scripts = Object.fromEntries(named.map(([id, body]) => [`${id}.sh`, script(id, body)]));
  return trial(name, event, { [SETTINGS]: settings, ...scripts }, options);
}

export const pre = (name: string, bodies: string | string[], options?: Options): Trial =>
  on(name, 'PreToolUse', bodies, options);

/** One session for many ways to select a hook: each has a silent script, and the engines say which ones started. */
export function selection(name: string, event: EventName, ways: Options[], options?: Options): Trial {
  const groups = ways.map((way, at) =>
    groupFor(event, [handler('any', { ...way.handler, ...labelled(way, at) })], way.group),
  );
  return trial(name, event, { [SETTINGS]: hooks(event, ...groups), 'any.sh': script('"$1"', '') }, options);
}

const labelled = (way: Options, at: number): Json => ({
  command: '${CLAUDE_PROJECT_DIR}/any.sh',
  args: [`${at} ${JSON.stringify({ ...way.group, ...way.handler })}`],
});

export const takes = (event: EventName, key: string): boolean => EVENTS[event].outputKeys?.includes(key) ?? false;
