// The conditions on which files a call reads or writes.
import { baseName, fileMatcher, filePath, isAnchored, joinPath, projectRelative, resolvePath } from '../paths.ts';
import type { Place, ToolCall } from '../place.ts';
import { analyseCall, commandLineOf } from '../shell/analyse.ts';
import { fileUseOf } from '../shell/file-use.ts';
import { type Command, pathOf } from '../shell/model.ts';
import { among } from '../shell/options.ts';
import { excerpt } from '../shell/values.ts';
import { covers, globMatches, hasWildcard } from '../shell/wildcards.ts';

/** Makes a test of paths that may hold shell globs. With `whole`, a folder also stands for the files in it. */
function shellPathMatcher(
  place: Place,
  globs: readonly string[],
  allow: readonly string[],
): (path: string, whole?: boolean) => string | undefined {
  const matches = fileMatcher(place, globs, allow);
  const root = joinPath(place.workTreeOf?.(place.cwd) ?? place.projectDir);
  // We cannot list a folder, so each glob gives a sample of the files that it protects.
  const samples = globs
    .filter((glob) => glob[0] !== '!')
    .map((glob) => ({ anchored: isAnchored(glob), path: glob.replace(/^(\*\*)?\//, '').replace(/\*+|\?/g, 'x') }));
  return (path, whole = false) => {
    const direct = matches(path) ?? (whole ? matches(path, true) : undefined);
    if (direct || !(whole || hasWildcard(path))) return direct;
    const [folder, name] = [joinPath(path, '..'), baseName(path)];
    // `dist/*` is unlikely to hold a lockfile; `*.lock` in the root and `.env*` anywhere are likely to.
    const aimed = hasWildcard(name) && (name[0] !== '*' || projectRelative(folder, place) === '.');
    const candidates = samples.flatMap((sample) => {
      if (!sample.anchored) return aimed && globMatches(name, sample.path) ? [joinPath(folder, sample.path)] : [];
      const files = [place.projectDir, root].map((cwd) => resolvePath(sample.path, { ...place, cwd }));
      return files.filter((file) => covers(path, file) && (whole || !covers(path, joinPath(file, '..'))));
    });
    const reaches = [...candidates, path.replaceAll('*', '')].some((candidate) => matches(candidate));
    return reaches ? (projectRelative(path, place) ?? path) : undefined;
  };
}

function targetsOf(command: Command, use: 'reads' | 'writes', place: Place): { path: string; whole?: boolean }[] {
  const files = fileUseOf(command);
  const resolved = (args: string[] = []): { path: string }[] => args.map((arg) => ({ path: pathOf(command, arg) }));
  const redirected = command.redirects.filter(({ writes }) => writes === (use === 'writes'));
  if (use === 'reads') return [...redirected, ...resolved(files.reads)];
  return [
    ...redirected,
    ...resolved(files.writes),
    ...resolved(files.copies).filter(({ path }) => projectRelative(path, place) !== undefined),
    ...resolved(files.removes).map(({ path }) => ({ path, whole: true })),
  ];
}

function throughShell(
  use: 'reads' | 'writes',
  call: ToolCall,
  place: Place,
  globs: readonly string[],
  allow: readonly string[],
): string | undefined {
  const { commands, cutShort } = analyseCall(call, place);
  if (commands.length === 0 && !cutShort) return undefined;
  const matches = shellPathMatcher(place, globs, allow);
  for (const command of commands) {
    if (command.remote) continue;
    const hit = targetsOf(command, use, place).reduce<string | undefined>(
      (found, { path, whole }) => found ?? matches(path, whole),
      undefined,
    );
    if (hit) return excerpt(hit);
  }
  // The part that could not be followed might touch anything.
  return cutShort ? excerpt(commandLineOf(call)) : undefined;
}

/** The file matching the gitignore-style `globs` that a file tool or a shell command would change or remove. */
export function writes(
  call: ToolCall,
  place: Place,
  globs: readonly string[],
  allow: readonly string[] = [],
): string | undefined {
  if (among(call.tool_name, 'Write Edit MultiEdit NotebookEdit')) return filePath(call, place, globs, allow);
  return throughShell('writes', call, place, globs, allow);
}

/** The file matching the gitignore-style `globs` whose content a file tool or a shell command would read. */
export function reads(
  call: ToolCall,
  place: Place,
  globs: readonly string[],
  allow: readonly string[] = [],
): string | undefined {
  if (!among(call.tool_name, 'Read Grep')) return throughShell('reads', call, place, globs, allow);
  const { glob, path } = call.tool_input;
  const named = filePath(call, place, globs, allow);
  if (named || typeof glob !== 'string' || glob[0] === '!') return named;
  const folder = resolvePath(typeof path === 'string' ? path : '.', place);
  return shellPathMatcher(place, globs, allow)(joinPath(folder, glob));
}
