import { isAbsolute } from 'node:path';
import type { Site } from '../../config/site.ts';
import { parseObject } from '../../simulate/answer.ts';
import { isWithin } from '../paths.ts';
import { mapTexts, pathIn, withFoldersReplaced } from '../scenario-of.ts';
import { linesOf, type Transcript } from './transcripts.ts';

type Fields = Record<string, unknown>;

/** A past tool call. */
export interface Call {
  /** The end of its id, or else its place in the order of reading. */
  id: string;
  file: string;
  line: number;
  /** Its PreToolUse payload, but for what every payload has. */
  fields: Fields & { tool_name: string; tool_input: Fields; cwd: string };
}

/** How far the reading has come. */
export interface Reading {
  bytes: number;
  calls: number;
  /** Lines that are not JSON objects, or that hold a call without a name or an input. */
  unreadableLines: number;
}

const ID_LENGTH = 8;
const REMEMBERED_IDS = 20_000;

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Tells a call that a forked session has copied from an earlier transcript. It forgets old ones, to bound memory. */
function copySpotter(): (id: string, file: string) => boolean {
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
function moverOf({ startDir }: Transcript, { projectDir }: Site): <T>(value: T) => T {
  if (!startDir || isWithin(projectDir, startDir) || startDir.length < 2) return (value) => value;
  return (value) => mapTexts(value, (text) => withFoldersReplaced(text, [[startDir, projectDir]]));
}

/** The host makes a file tool's path absolute before any hook sees it. */
function asSent(input: Fields, cwd: string, { homeDir }: Site): Fields {
  const { file_path: path } = input;
  const isRelative = typeof path === 'string' && !isAbsolute(path) && !/^[a-z]:/i.test(path);
  return isRelative ? { ...input, file_path: pathIn({ projectDir: cwd, homeDir }, path) } : input;
}

function contextOf({ sessionId, agentId, attributionAgent }: Fields): Fields {
  return {
    ...(typeof sessionId === 'string' && { session_id: sessionId }),
    ...(typeof agentId === 'string' && { agent_id: agentId, agent_type: attributionAgent ?? 'general-purpose' }),
  };
}

function toolUsesIn({ type, message }: Fields): Fields[] {
  const { content } = Object(message);
  const blocks: unknown[] = type !== 'user' && Array.isArray(content) ? content : [];
  return blocks.filter(isObject).filter((block) => block.type === 'tool_use');
}

/** The tool calls in the transcripts, one at a time. It counts in `reading` as it goes. */
export async function* callsIn(transcripts: readonly Transcript[], site: Site, reading: Reading): AsyncGenerator<Call> {
  const isCopy = copySpotter();
  const countBytes = (amount: number): void => {
    reading.bytes += amount;
  };
  for (const transcript of transcripts) {
    const { file } = transcript;
    const moved = moverOf(transcript, site);
    let line = 0;
    let mode: unknown = 'default';
    for await (const text of linesOf(file, countBytes)) {
      line += 1;
      if (text.trim() === '') continue;
      const record = parseObject(text);
      const uses = record ? toolUsesIn(record) : [];
      const sound = uses.filter(({ name, input }) => typeof name === 'string' && isObject(input));
      if (!record || sound.length < uses.length) reading.unreadableLines += 1;
      mode = record?.permissionMode ?? mode;
      for (const { id, name, input } of sound) {
        if (typeof id === 'string' && isCopy(id, file)) continue;
        reading.calls += 1;
        const cwd = typeof record?.cwd === 'string' && record.cwd !== '' ? moved(record.cwd) : site.projectDir;
        const call = { tool_name: String(name), tool_input: asSent(moved(input as Fields), cwd, site), cwd };
        const tool_use_id = typeof id === 'string' ? id : String(reading.calls);
        const fields = { ...contextOf(record ?? {}), permission_mode: mode, tool_use_id, ...call };
        yield { id: tool_use_id.slice(-ID_LENGTH), file, line, fields };
      }
    }
  }
}
