import { relative } from 'node:path';
import type { Outcome } from '../claude/contract/outcome.ts';
import type { Scenario } from '../claude/contract/scenario.ts';
import { isInside } from '../support/is-inside.ts';
import type { JsonObject } from '../support/json.ts';
import type { CaseEvent, Expectation } from './case-schema.ts';
import { type Folders, mapTexts, withFoldersReplaced } from './case-to-scenario.ts';

/** Payload fields that differ in every session, and so are left out of a saved case. */
const INCIDENTAL = [
  'session_id',
  'transcript_path',
  'agent_transcript_path',
  'scratchpad_dir',
  'prompt_id',
  'tool_use_id',
  'duration_ms',
  'effort',
  'model',
  'context_window',
];
const QUOTED_LENGTH = 80;

const filled = <T extends object>(value: T): T | undefined => (Object.keys(value).length > 0 ? value : undefined);

/** A copy with `{project}` and `{home}` in place of this machine's folders. */
function portable<T>(value: T, { projectDir, homeDir }: Folders): T {
  const names = [
    [projectDir, '{project}'],
    [homeDir, '{home}'],
  ] as const;
  return mapTexts(value, (text) => withFoldersReplaced(text, names));
}

/** A common tool call in a case's shorthand, such as `bash:`, and the input fields that the shorthand leaves out. */
function callOf(
  tool: unknown,
  input: JsonObject,
  place: (path: string) => string,
): [CaseEvent, JsonObject] | undefined {
  const { command, file_path: path, content, ...rest } = input;
  if (tool === 'Bash' && typeof command === 'string') {
    const { description: _, ...others } = rest;
    return [{ bash: command }, others];
  }
  if (typeof path !== 'string') return undefined;
  if (tool === 'Write' && typeof content === 'string') return [{ write: place(path), content }, rest];
  if (tool === 'Read') return [{ read: place(path) }, rest];
  const { new_string, replace_all, ...others } = rest;
  if (tool !== 'Edit' || typeof new_string !== 'string') return undefined;
  return [
    { edit: place(path), content: new_string },
    { ...others, ...(replace_all === true && { replace_all }) },
  ];
}

/** Converts a scenario to the event keys of a case. */
export function stepFrom({ event, fields, replies }: Scenario, folders: Folders): CaseEvent {
  const place = (path: string): string =>
    isInside(folders.projectDir, path) ? relative(folders.projectDir, path) : path;
  const isRelevant = ([field, value]: [string, unknown]): boolean =>
    !INCIDENTAL.includes(field) && !(field === 'permission_mode' && value === 'default');
  const { cwd, prompt, ...rest } = Object.fromEntries(Object.entries(fields).filter(isRelevant));
  const { tool_name, tool_input, ...others } = rest;
  const [call, input] = callOf(tool_name, Object(tool_input), place) ?? [];
  const payload = call ? { ...others, ...(filled(input ?? {}) && { tool_input: input }) } : rest;
  const moved = typeof cwd === 'string' && isInside(folders.projectDir, cwd) ? place(cwd) : '';
  const words = { ...(typeof prompt === 'string' && { prompt }), ...(moved && { cwd: moved }) };
  const step = { event, ...call, ...words, ...(filled(payload) && { payload }), ...(replies && { replies }) };
  return portable(step, folders);
}

/** The start of the first line with words in it, up to the first path or number, which may differ on the next run. */
function stablePrefix(texts: readonly string[]): string {
  const line =
    texts
      .join('\n')
      .split('\n')
      .find((each) => /\w/.test(each) && !each.startsWith('<')) ?? '';
  return (line.split(/\/|\d/)[0] ?? '').slice(0, QUOTED_LENGTH).trim();
}

/** What a case must expect for this outcome to pass. `input` is the tool's input before any rewrite. */
export function expectationFrom(outcome: Outcome, input: unknown, folders: Folders): Expectation {
  const { verdict, claudeReads, userSees, updatedInput = {}, halted, envFile, handlers } = outcome;
  const isChanged = ([key, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(Object(input)[key]);
  const changes = filled(Object.fromEntries(Object.entries(updatedInput).filter(isChanged)));
  const said = {
    ...(claudeReads.length > 0
      ? { claudeReads: stablePrefix(claudeReads) }
      : userSees.length > 0 && { userSees: stablePrefix(userSees) }),
    ...(changes && { updatedInput: changes }),
  };
  const isSilent = verdict === 'none' && !filled(said) && !outcome.updatedInput;
  const isSent = handlers.some(({ received, type }) => received && (type === 'http' || type === 'mcp_tool'));
  return portable(
    {
      ...(isSilent ? { silent: true } : { verdict, ...said }),
      ...(halted && { halted }),
      ...(envFile && { envFile: stablePrefix([envFile]) }),
      ...(isSent && { received: '' }),
    },
    folders,
  );
}
