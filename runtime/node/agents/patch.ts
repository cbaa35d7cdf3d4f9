import type { ToolCall } from '../place.ts';

const HEADER = /^\s*\*\*\* (Add File|Delete File|Update File|Move to): *(.*\S)/;

/** The calls of Write and Edit that do what the text of an `apply_patch` does. A deleted file is written empty. */
export function writesIn(patch: string, resolve: (path: string) => string): ToolCall[] {
  const files: { verb: string; path: string; '+': string; '-': string }[] = [];
  for (const line of patch.split('\n')) {
    const [, verb = '', path] = HEADER.exec(line) ?? [];
    const [file, sign] = [files.at(-1), line[0]];
    if (path) files.push({ verb, path, '+': '', '-': '' });
    else if (file && (sign === '+' || sign === '-')) file[sign] += `${line.slice(1)}\n`;
  }
  return files.map(({ verb, path, '+': added, '-': removed }) =>
    verb === 'Add File' || verb === 'Delete File'
      ? { tool_name: 'Write', tool_input: { file_path: resolve(path), content: added } }
      : { tool_name: 'Edit', tool_input: { file_path: resolve(path), old_string: removed, new_string: added } },
  );
}
