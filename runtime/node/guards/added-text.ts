// The condition on text that a call adds to a file.

import { fileMatcher } from '../file-matcher.ts';
import { resolvePath } from '../paths.ts';
import type { Place, ToolCall } from '../place.ts';
import { analyseCall, commandLineOf } from '../shell/analyse.ts';
import type { Command } from '../shell/model.ts';
import { parseOptions } from '../shell/options.ts';
import { shown } from '../shell/values.ts';
import { clip, isObject, parseObject } from '../text.ts';
import { editsBy } from './written-secret.ts';

/** A file's text, or a part of it, as a call would leave it and as it is. */
type Change = [path: string, after: string, before: string];

const textOf = (value: unknown): string => (typeof value === 'string' ? value.replaceAll('\r\n', '\n') : '');

function cellSource(notebook: string, id: unknown): string {
  const cells = [parseObject(notebook)?.cells].flat().filter(isObject);
  const cell = cells.find((each) => each.id === id) ?? cells.find((_, at) => id === `cell-${at}`);
  return textOf([cell?.source].flat().join(''));
}

function changesByTool({ tool_input: input }: ToolCall, path: string, place: Place): Change[] {
  const current = textOf(place.read?.(path));
  if ('new_source' in input) {
    const before = input.edit_mode === 'insert' ? '' : cellSource(current, input.cell_id);
    return input.edit_mode === 'delete' ? [] : [[path, textOf(input.new_source), before]];
  }
  if ('content' in input) return [[path, textOf(input.content), current]];
  return [input.edits ?? input]
    .flat()
    .filter(isObject)
    .map((edit) => {
      const [old, text] = [textOf(edit.old_string), textOf(edit.new_string)];
      if (!old || !current.includes(old)) return [path, text, old];
      // The whole file, since an edit can complete a text that starts beside it.
      return [path, current[edit.replace_all ? 'replaceAll' : 'replace'](old, () => text), current];
    });
}

const replaces = ({ program, args, redirects }: Command, path: string): boolean =>
  redirects.some((each) => each.replaces && each.path === path) ||
  (program === 'tee' && !parseOptions(args).has('-a --append'));

function changesByShell(call: ToolCall, place: Place): Change[] {
  const { commands, files, cutShort } = analyseCall(call, place);
  // What could not be followed might write any of the line's text.
  if (cutShort) return [[resolvePath('any', place), commandLineOf(call), '']];
  const written = [...files].map(([path, text]): Change => {
    const isReplaced = commands.some((command) => replaces(command, path));
    return [path, shown(text), isReplaced ? textOf(place.read?.(path)) : ''];
  });
  const edited = commands
    .flatMap(editsBy)
    .map(([path, text, searched]): Change => [path, text, searched.replaceAll('\\', '')]);
  return [...written, ...edited].filter(([path]) => !path.startsWith('/dev/'));
}

/** A match of a global pattern that `after` has more often than `before`: a new one, if there is one. */
function addedMatch(pattern: RegExp, after: string, before: string): string | undefined {
  const found = [...after.matchAll(pattern)];
  if (found.length <= (before.match(pattern)?.length ?? 0)) return undefined;
  const known = new Set(before.match(pattern));
  return clip((found.find(([text]) => !known.has(text)) ?? found[0])?.[0].trim() || '(empty)', 200);
}

/** The text, matching one of the global `patterns`, that a file tool or a shell command would add to a file in `globs`. */
export function adds(
  call: ToolCall,
  place: Place,
  patterns: readonly RegExp[],
  globs: readonly string[],
  allow: readonly string[] = [],
): string | undefined {
  const named = call.tool_input.file_path ?? call.tool_input.notebook_path;
  const changes =
    typeof named === 'string'
      ? changesByTool(call, resolvePath(named, place), place)
      : commandLineOf(call)
        ? changesByShell(call, place)
        : [];
  // As exceptions, since .gitignore's grammar cannot leave out a file whose folder matches.
  const spared = globs.flatMap((glob) => (glob.startsWith('!') ? glob.slice(1) : []));
  const isWatched = fileMatcher(place, globs, [...allow, ...spared]);
  for (const [path, after, before] of changes) {
    const added = patterns.map((pattern) => addedMatch(pattern, after, before)).find(Boolean);
    if (added && isWatched(path)) return added;
  }
  return undefined;
}
