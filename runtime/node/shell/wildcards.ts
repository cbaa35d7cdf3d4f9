import { characterTest, fits } from '../globs.ts';

export const hasWildcard = (text: string): boolean => /[*?[]/.test(text);

/** Matches a pattern in which only `*` is special. */
export function starMatches(pattern: string, text: string): boolean {
  if (!pattern.includes('*')) return pattern === text;
  return fits(
    pattern.split('').map((piece) => (piece === '*' ? piece : (char: string) => char === piece)),
    text,
  );
}

/** Whether the shell would expand one segment of a path to this name. As there, `*` leaves dotfiles out. */
export function globMatches(segment: string, name: string): boolean {
  if (segment === name) return true;
  if (!hasWildcard(segment) || segment.length > 255 || (name[0] === '.' && segment[0] !== '.')) return false;
  const pieces = segment.match(/\[[^\]]+\]|./gs) ?? [];
  return fits(
    pieces.map((piece) => (piece === '*' ? piece : characterTest(piece))),
    name,
  );
}

/** Whether an absolute path, which may hold globs, names `folder` or one of its parents. */
export function covers(path: string, folder: string): boolean {
  const split = (text: string): string[] => (text[0] === '/' ? text : text.toLowerCase()).split('/').filter(Boolean);
  const names = split(folder);
  const segments = split(path);
  return segments.length <= names.length && segments.every((segment, at) => globMatches(segment, names[at] ?? ''));
}
