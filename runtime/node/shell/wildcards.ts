export const hasWildcard = (text: string): boolean => /[*?[]/.test(text);

/** Whether `text` fits a pattern cut into `*` and tests of one character. It never backtracks past the last star. */
function fits(pieces: readonly ('*' | ((char: string) => boolean))[], text: string): boolean {
  let [piece, at, star, resume] = [0, 0, -1, 0];
  while (at < text.length) {
    const test = pieces[piece];
    if (test === '*') [star, resume] = [piece++, at];
    else if (test?.(text.charAt(at))) [piece, at] = [piece + 1, at + 1];
    else if (star < 0) return false;
    else [piece, at] = [star + 1, ++resume];
  }
  return pieces.slice(piece).every((rest) => rest === '*');
}

function characterTest(piece: string): (char: string) => boolean {
  if (piece.length === 1) return (char) => piece === '?' || char === piece;
  const negated = /^\[[!^]/.test(piece);
  const ranges = piece.slice(negated ? 2 : 1, -1).match(/.-.|./gs) ?? [];
  return (char) => negated !== ranges.some((range) => char >= range.charAt(0) && char <= range.slice(-1));
}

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
