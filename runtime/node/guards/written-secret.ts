// The condition on a key that a shell command puts into a file.
import { fileMatcher } from '../file-matcher.ts';
import type { Place, ToolCall } from '../place.ts';
import { findSecret } from '../secret-checks.ts';
import { analyseCall, commandLineOf } from '../shell/analyse.ts';
import { fileUseOf } from '../shell/file-use.ts';
import { type Command, pathOf } from '../shell/model.ts';
import { among } from '../shell/options.ts';

/** Programs that write text from their arguments. */
const EDITORS = 'sed gsed perl ruby awk gawk jq yq set-content add-content out-file new-item';
/** What `s/old/new/` and `/old/d` look for. */
const SEARCHED = /(?:^|[\s;{\d])s([/|#,@!:~])(?:\\.|(?!\1)[^\\\n]){0,2000}\1|^\/(?:\\.|[^\\/\n]){0,2000}\//g;

/** Each file that an editor changes, with the text that goes into it and the text that it replaces. */
export function editsBy(command: Command): [path: string, text: string, searched: string][] {
  if (!among(command.program, EDITORS)) return [];
  const text = [...command.args.map((arg) => arg.replace(SEARCHED, ' ')), command.stdin ?? ''].join('\n');
  const searched = command.args.flatMap((arg) => arg.match(SEARCHED) ?? []).join('\n');
  const redirected = command.redirects.flatMap(({ path, writes }) => (writes ? path : []));
  const named = fileUseOf(command).writes ?? [];
  return [...redirected, ...named.map((file) => pathOf(command, file))].map((path) => [path, text, searched]);
}

/** The kind of secret that a shell command would write to a file. `allow` holds globs for files, or secrets that are none. */
export function writesSecret(call: ToolCall, place: Place, allow: readonly string[] = []): string | undefined {
  const find = (text: string): string | undefined => findSecret(text, (found) => allow.includes(found));
  const kind = find(commandLineOf(call).replaceAll('\\n', '\n'));
  if (!kind) return undefined;
  const { commands, files, cutShort } = analyseCall(call, place);
  const isAllowed = fileMatcher(place, allow);
  for (const [path, text] of [...files, ...commands.flatMap(editsBy)]) {
    const written = !path.startsWith('/dev/') && find(text);
    if (written && !isAllowed(path)) return written;
  }
  return cutShort ? kind : undefined;
}
