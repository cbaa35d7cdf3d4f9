// Positions in users' files, also for code that stands inside a string.
import type { Source, ValuePath } from '../claude/config/model.ts';

/** A file as it was read, without its byte-order mark. A `Source` is one. */
export interface TextFile {
  /** Absolute. */
  file: string;
  text: string;
}

/** A range in a file. */
export interface FileSpan {
  in: TextFile;
  offset: number;
  length: number;
}

/** Where a value, or its key, stands in a configuration file. */
export function placeOf(source: Source, path: ValuePath, part: 'key' | 'value' = 'value'): FileSpan {
  const { offset, length } = source.locate(path, part);
  return { in: source, offset, length };
}

/** Source text, with a map from its offsets to positions in the user's file. */
export interface Code {
  text: string;
  place(from: number, to: number): FileSpan;
  /** Absent for inline code. */
  file?: string;
}

export const textAt = ({ in: file, offset, length }: FileSpan): string => file.text.slice(offset, offset + length);

export function codeOfFile(file: TextFile): Code {
  return { text: file.text, file: file.file, place: (from, to) => ({ in: file, offset: from, length: to - from }) };
}

const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);

/** Where `snippet` stands inside `outer`, plain or escaped, or else all of `outer`. */
export function narrow(outer: FileSpan, snippet: string, skip: number = 0): FileSpan {
  const text = textAt(outer);
  for (const form of snippet ? [snippet, escaped(snippet), escaped(escaped(snippet))] : []) {
    const parts = text.split(form);
    if (parts.length < skip + 2) continue;
    return { in: outer.in, offset: outer.offset + parts.slice(0, skip + 1).join(form).length, length: form.length };
  }
  return outer;
}

/** Code that is written inside a string, such as a command line in JSON or the text after `python3 -c`. */
export function codeInside(outer: FileSpan, text: string): Code {
  const start = textAt(outer).indexOf(text);
  return {
    text,
    place(from, to) {
      if (start >= 0) return { in: outer.in, offset: outer.offset + start + from, length: to - from };
      // Quoting has moved the offsets, so the place is searched for, and only if a finding needs it.
      let found: FileSpan | undefined;
      const find = (): FileSpan => {
        const snippet = text.slice(from, to);
        found ??= narrow(outer, snippet, text.slice(0, from).split(snippet).length - 1);
        return found;
      };
      return {
        in: outer.in,
        get offset() {
          return find().offset;
        },
        get length() {
          return find().length;
        },
      };
    },
  };
}
