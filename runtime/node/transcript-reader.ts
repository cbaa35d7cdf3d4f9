// Reads Claude Code's session transcripts (JSON Lines), for hooks and for the CLI.
import { closeSync, openSync, readSync } from 'node:fs';
import { isObject, parseObject } from './text.ts';

export type Entry = Record<string, unknown>;

export interface TranscriptLine {
  /** Counts from 1. */
  number: number;
  bytes: number;
  /** The offset just after it. */
  end: number;
  /** Undefined if the line is no JSON object, as when Claude Code is still writing it, or is over 64 MB. */
  entry: Entry | undefined;
}

const MAX_LINE_BYTES = 64 * 1024 * 1024;

/** Reads in chunks, since a transcript can be huge. Node's streams would take longer to load than a hook runs. */
function* linesOf(file: string, start: number): Generator<{ pieces: Buffer[]; bytes: number }> {
  const descriptor = openSync(file, 'r');
  try {
    let line = { pieces: [] as Buffer[], bytes: 0 };
    for (let size = 1, position = start; size > 0; position += size) {
      const chunk = Buffer.allocUnsafe(65_536);
      size = readSync(descriptor, chunk, 0, chunk.length, start > 0 ? position : null);
      for (let rest = chunk.subarray(0, size); rest.length > 0; ) {
        const end = rest.indexOf('\n') + 1;
        const piece = rest.subarray(0, end || rest.length);
        rest = rest.subarray(piece.length);
        line.bytes += piece.length;
        if (line.bytes <= MAX_LINE_BYTES) line.pieces.push(piece);
        if (!end) break;
        yield line;
        line = { pieces: [], bytes: 0 };
      }
    }
    yield line;
  } finally {
    closeSync(descriptor);
  }
}

/** The lines of a transcript that are not blank, one at a time, from byte `start` on. */
export function* readTranscript(file: string, start: number = 0): Generator<TranscriptLine> {
  let [number, end] = [0, start];
  for (const { pieces, bytes } of linesOf(file, start)) {
    number += 1;
    end += bytes;
    // trim() also removes a byte-order mark.
    const text = Buffer.concat(pieces).toString().trim();
    if (text) yield { number, bytes, end, entry: bytes > MAX_LINE_BYTES ? undefined : parseObject(text) };
  }
}

/** The content blocks of an entry's message: text, tool calls and tool results. */
export function blocksOf({ message }: Entry): Entry[] {
  const content = isObject(message) ? message.content : undefined;
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? content.filter(isObject) : [];
}
