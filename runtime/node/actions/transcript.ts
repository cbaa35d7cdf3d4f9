import { existsSync } from 'node:fs';
import { isObject } from '../text.ts';
import { blocksOf, type Entry, readTranscript } from '../transcript-reader.ts';

export interface Activity {
  /** ISO times of the first and the last entry. */
  started?: string;
  ended?: string;
  prompts: string[];
  toolCalls: Record<string, number>;
  failedCalls: number;
  editedFiles: string[];
}

const DELETING = /\b(rm|rimraf|unlink|mv|clean|stash|trash|del|delete|remove)\b/i;

function* entriesOf(file: string): Generator<Entry> {
  if (existsSync(file)) for (const { entry } of readTranscript(file)) if (entry) yield entry;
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

/** Whether a shell command since `start` has a word for deleting files. */
export function mayHaveDeleted(transcript: string, start: number): boolean {
  const deletes = ({ input }: Entry): boolean => DELETING.test(String(Object(input).command));
  for (const entry of entriesOf(transcript))
    if (Date.parse(String(entry.timestamp)) >= start && blocksOf(entry).some(deletes)) return true;
  return false;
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
