import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { isObject } from '../text.ts';

export interface Activity {
  /** ISO times of the first and the last entry. */
  started?: string;
  ended?: string;
  prompts: string[];
  toolCalls: Record<string, number>;
  failedCalls: number;
  editedFiles: string[];
}

type Entry = Record<string, unknown>;

/** In pieces, since a transcript can be huge, and without streams, which take longer to load than a hook runs. */
function* linesOf(file: string): Generator<string> {
  const descriptor = openSync(file, 'r');
  try {
    let pieces: Buffer[] = [];
    for (let size = 1; size > 0; ) {
      const chunk = Buffer.allocUnsafe(65_536);
      size = readSync(descriptor, chunk);
      let rest = chunk.subarray(0, size);
      for (let end = rest.indexOf('\n'); end >= 0; end = rest.indexOf('\n')) {
        yield Buffer.concat([...pieces, rest.subarray(0, end)]).toString();
        [pieces, rest] = [[], rest.subarray(end + 1)];
      }
      pieces.push(rest);
    }
    yield Buffer.concat(pieces).toString();
  } finally {
    closeSync(descriptor);
  }
}

function* entriesOf(file: string): Generator<Entry> {
  if (!existsSync(file)) return;
  for (const input of linesOf(file)) {
    try {
      const entry: unknown = JSON.parse(input);
      if (isObject(entry)) yield entry;
    } catch {
      // Claude Code may be in the middle of writing the last line.
    }
  }
}

function blocksOf({ message }: Entry): Entry[] {
  const content = isObject(message) ? message.content : undefined;
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? content.filter(isObject) : [];
}

/** Claude Code also files its own notes and slash commands as user messages; those open with a tag. */
function isTyped(entry: Entry, text: string): boolean {
  return (
    entry.type === 'user' && !entry.isMeta && !entry.isCompactSummary && !entry.isSidechain && !text.startsWith('<')
  );
}

/**
 * When the work began that no Stop has seen yet, in milliseconds, if the transcript says. A prompt in the middle of a
 * turn, or after an interrupted one, starts nothing new. A background task may have been at work since any time.
 */
export function turnStart(transcript: string): number | undefined {
  let first: number | undefined;
  let start: number | undefined;
  let hasEnded = true;
  for (const entry of entriesOf(transcript)) {
    if (entry.isSidechain || typeof entry.timestamp !== 'string') continue;
    first ??= Date.parse(entry.timestamp);
    const blocks = blocksOf(entry);
    if (entry.type === 'assistant')
      hasEnded = Object(entry.message).stop_reason !== 'tool_use' && blocks.every(({ type }) => type !== 'tool_use');
    const text = blocks.find(({ type }) => type === 'text')?.text;
    if (entry.type !== 'user' || entry.isMeta || entry.isCompactSummary || typeof text !== 'string') continue;
    if (text.includes('<task-notification>')) start = first;
    else if (hasEnded && !text.startsWith('[Request interrupted')) start = Date.parse(entry.timestamp);
    hasEnded = false;
  }
  return start ?? first;
}

/** What happened in a session, from its transcript. */
export function activityIn(transcript: string): Activity {
  const activity: Activity = { prompts: [], toolCalls: Object.create(null), failedCalls: 0, editedFiles: [] };
  const edits = new Map<unknown, string>();
  for (const entry of entriesOf(transcript)) {
    if (typeof entry.timestamp === 'string') {
      activity.started ??= entry.timestamp;
      activity.ended = entry.timestamp;
    }
    for (const { type, text, name, input, id, tool_use_id, is_error } of blocksOf(entry)) {
      if (typeof text === 'string' && isTyped(entry, text)) activity.prompts.push(text);
      if (type === 'tool_result' && is_error) {
        activity.failedCalls += 1;
        edits.delete(tool_use_id);
      }
      if (type !== 'tool_use' || typeof name !== 'string') continue;
      activity.toolCalls[name] = (activity.toolCalls[name] ?? 0) + 1;
      const file = isObject(input) && /Write|Edit/.test(name) ? (input.file_path ?? input.notebook_path) : undefined;
      if (typeof file === 'string') edits.set(id, file);
    }
  }
  return { ...activity, editedFiles: [...new Set(edits.values())] };
}
