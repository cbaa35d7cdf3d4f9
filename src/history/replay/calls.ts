import { isAbsolute } from 'node:path';
import { blocksOf, readTranscript } from '../../../runtime/node/transcript-reader.ts';
import { mapTexts, pathIn, withFoldersReplaced } from '../../cases/case-to-scenario.ts';
import type { Site } from '../../claude/config/site.ts';
import { isInside } from '../../support/is-inside.ts';
import { isObject, type JsonObject } from '../../support/json.ts';
import { UserError } from '../../support/user-error.ts';
import type { Transcript } from '../find-transcripts.ts';

/** A past tool call. */
export interface Call {
  /** The end of its id, or else its place in the file. */
  id: string;
  file: string;
  line: number;
  /**
   * Identifies the call across transcripts that copy it. Unset for a line without a uuid, whose ids may not be unique.
   */
  key?: string;
  /** Its PreToolUse payload, without the fields that the session fills in. */
  fields: JsonObject & { tool_name: string; tool_input: JsonObject; tool_use_id: string; cwd: string };
}

/** Progress through the transcripts. */
export interface Reading {
  bytes: number;
  calls: number;
  /** Lines that are not JSON objects, or that hold a call without a name or an input. */
  unreadableLines: number;
}

const ID_LENGTH = 8;
const REMEMBERED_IDS = 20_000;
/** More calls than Claude makes at once. */
const MAX_WAITING = 32;
/** The result of a call that hooks never saw, because the tool does not exist or its input is invalid. */
const REFUSED_BEFORE_HOOKS = /^<tool_use_error>(?:InputValidationError|Error: No such tool)/;

/** Detects a call or an entry that a forked session copied from an earlier transcript. Old ids are dropped, to bound memory. */
export function copyDetector(): (id: string, file: string) => boolean {
  let recent = new Map<string, string>();
  let older = new Map<string, string>();
  return (id, file) => {
    const first = recent.get(id) ?? older.get(id) ?? file;
    if (recent.size >= REMEMBERED_IDS) [older, recent] = [recent, new Map()];
    recent.set(id, first);
    return first !== file;
  };
}

/** A session from another folder is replayed as if it had been in this project. */
function pathRewriter({ startDir }: Transcript, { projectDir }: Site): <T>(value: T) => T {
  if (!startDir || isInside(projectDir, startDir) || startDir.length < 2) return (value) => value;
  return (value) => mapTexts(value, (text) => withFoldersReplaced(text, [[startDir, projectDir]]));
}

/** Claude Code makes a file tool's path absolute before any hook sees it. */
export function asSent(input: JsonObject, cwd: string, { homeDir }: Site): JsonObject {
  const { file_path: path } = input;
  const isRelative = typeof path === 'string' && !isAbsolute(path) && !/^[a-z]:/i.test(path);
  return isRelative ? { ...input, file_path: pathIn({ projectDir: cwd, homeDir }, path) } : input;
}

function contextOf({ sessionId, agentId, attributionAgent }: JsonObject): JsonObject {
  return {
    ...(typeof sessionId === 'string' && { session_id: sessionId }),
    ...(typeof agentId === 'string' && { agent_id: agentId, agent_type: attributionAgent ?? 'general-purpose' }),
  };
}

const blocksIn = (entry: JsonObject, type: string): JsonObject[] =>
  blocksOf(entry).filter((block) => block.type === type);

/** The calls of one transcript. Each waits for its result, which tells whether Claude Code showed it to hooks. */
function* callsOf(transcript: Transcript, site: Site, reading: Reading): Generator<Call> {
  const { file } = transcript;
  const rewrite = pathRewriter(transcript, site);
  const waiting = new Map<unknown, Call>();
  let mode: unknown = 'default';
  for (const { number: line, bytes, entry: record } of readTranscript(file)) {
    reading.bytes += bytes;
    const uses = record && record.type !== 'user' ? blocksIn(record, 'tool_use') : [];
    const wellFormed = uses.filter(({ name, input }) => typeof name === 'string' && isObject(input));
    if (!record || wellFormed.length < uses.length) reading.unreadableLines += 1;
    if (!record) continue;
    mode = record.permissionMode ?? mode;
    const results = blocksIn(record, 'tool_result');
    for (const { tool_use_id, content } of results) {
      if (typeof content === 'string' && REFUSED_BEFORE_HOOKS.test(content)) waiting.delete(tool_use_id);
    }
    for (const [at, { id, name, input }] of wellFormed.entries()) {
      const cwd = typeof record.cwd === 'string' && record.cwd !== '' ? rewrite(record.cwd) : site.projectDir;
      const call = { tool_name: String(name), tool_input: asSent(rewrite(input as JsonObject), cwd, site), cwd };
      const tool_use_id = typeof id === 'string' ? id : `${line}.${at}`;
      const fields = { ...contextOf(record), permission_mode: mode, tool_use_id, ...call };
      const earlier = waiting.get(tool_use_id);
      if (earlier && waiting.delete(tool_use_id)) yield earlier;
      const key = typeof record.uuid === 'string' ? tool_use_id : undefined;
      waiting.set(tool_use_id, { id: tool_use_id.slice(-ID_LENGTH), file, line, key, fields });
    }
    for (const [id, call] of waiting) {
      const hasResult = waiting.size > MAX_WAITING || results.some(({ tool_use_id }) => tool_use_id === id);
      if (hasResult && waiting.delete(id)) yield call;
    }
  }
  yield* waiting.values();
}

/** The tool calls in the transcripts, one at a time. It counts in `reading` as it goes. */
export function* callsIn(transcripts: readonly Transcript[], site: Site, reading: Reading): Generator<Call> {
  const isCopy = copyDetector();
  for (const transcript of transcripts) {
    for (const call of callsOf(transcript, site, reading)) {
      if (call.key && isCopy(call.key, call.file)) continue;
      reading.calls += 1;
      yield call;
    }
  }
}

export function findCall(id: string, transcripts: readonly Transcript[], site: Site): Call {
  for (const call of callsIn(transcripts, site, { bytes: 0, calls: 0, unreadableLines: 0 })) {
    if (call.id === id || call.fields.tool_use_id === id) return call;
  }
  throw new UserError(`No call has the id ${id}. Copy it from the examples that replay prints, with the same --from.`);
}
