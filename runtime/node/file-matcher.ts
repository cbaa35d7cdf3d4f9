// Which files gitignore-style globs name.
import { isAnchored, isListed, mayBeListed } from './globs.ts';
import { joinPath, LONGEST_PATH, pathBelow, projectRelative, resolvePath, spellingsOf } from './paths.ts';
import type { Place, ToolCall } from './place.ts';

/** One file's path from each place where a glob can start. */
interface Spellings {
  project: string[];
  home: string[];
  root: string;
}

/** Makes a test of one spelling of a path. A folder's `suffix` is a slash. */
function spellingTest(
  place: Place,
  globs: readonly string[],
  allow: readonly string[],
): (path: string, suffix: string) => boolean {
  const projectRoots = spellingsOf(place.projectDir, place);
  const homes = spellingsOf(place.homeDir, place);
  const compile = (list: readonly string[]): ((from: Spellings) => boolean) => {
    const startingWith = (start: string): string[] =>
      list.filter((glob) => glob.startsWith(start, Number(glob[0] === '!'))).map((glob) => glob.replace(start, '/'));
    const [home, absolute] = [startingWith('~/'), startingWith('//')];
    const relative = list.filter((glob) => !/^!?[~/]\//.test(glob));
    const anywhere = list.filter((glob) => !isAnchored(glob));
    return (from) =>
      (from.project.length ? from.project.some((path) => isListed(path, relative)) : isListed(from.root, anywhere)) ||
      from.home.some((path) => isListed(path, home)) ||
      isListed(from.root, absolute);
  };
  const [listed, allowed] = [compile(globs), compile(allow)];
  return (path, suffix) => {
    // Permission rules spell C:/a as //c/a.
    const root = path.replace(/^(\w):/, '/$1').slice(1);
    // A Python environment in a folder named .env is not the file that the glob `.env` means.
    if (!root || /\/\.env\/(bin|lib|Scripts)\//.test(path)) return false;
    const workTree = place.workTreeOf?.(joinPath(path, '..'));
    const below = (folders: string[]): string[] =>
      folders.flatMap((folder) => pathBelow(path, folder) || []).map((rest) => rest + suffix);
    const project = below(workTree ? [...projectRoots, joinPath(workTree)] : projectRoots);
    const from = { project, home: below(homes), root: root.replace(/\/$/, '') + suffix };
    return listed(from) && !allowed(from);
  };
}

/** Makes a test of absolute paths, which gives the matching file (project-relative when inside) or undefined. */
export function fileMatcher(
  place: Place,
  globs: readonly string[],
  allow: readonly string[] = [],
): (path: string, isFolder?: boolean) => string | undefined {
  let test: ReturnType<typeof spellingTest> | undefined;
  const matches = (path: string, suffix: string): boolean => {
    if (!mayBeListed(path, globs)) return false;
    test ??= spellingTest(place, globs, allow);
    return test(path, suffix);
  };
  return (path, isFolder = false) => {
    if (path.length > LONGEST_PATH) return undefined;
    const hit = spellingsOf(path, place).find((spelling) => matches(spelling, isFolder ? '/' : ''));
    return hit && (projectRelative(hit, place) ?? hit);
  };
}

/** The file that a file tool's input names, if it matches the gitignore-style `globs` and none of `allow`. */
export function filePath(
  call: ToolCall,
  place: Place,
  globs: readonly string[],
  allow: readonly string[] = [],
): string | undefined {
  const { file_path, notebook_path, path } = call.tool_input;
  const named = file_path ?? notebook_path ?? path;
  if (typeof named !== 'string' || named === '') return undefined;
  return fileMatcher(place, globs, allow)(resolvePath(named, place), call.tool_name === 'Grep');
}
