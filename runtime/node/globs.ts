// Globs in .gitignore's style. runtime/python/globs.py has the same rules.

/** Whether a glob starts at the project's root, the home (`~/`) or the disk's root (`//`), not in any folder. */
export const isAnchored = (glob: string): boolean => glob.slice(0, -1).includes('/') && !/^!?\*\*\//.test(glob);

/** Whether `text` fits a pattern cut into `*` and tests of one character. It never backtracks past the last star. */
export function fits(pieces: readonly ('*' | ((char: string) => boolean))[], text: string): boolean {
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

export function characterTest(piece: string): (char: string) => boolean {
  if (piece.length <= 2) return (char) => piece === '?' || char === piece.at(-1);
  const negated = /^\[[!^]/.test(piece);
  const ranges = piece.slice(negated ? 2 : 1, -1).match(/.-.|./gs) ?? [];
  return (char) => negated !== ranges.some((range) => char >= range.charAt(0) && char <= range.slice(-1));
}

/** Whether a file's name fits one segment of a glob. */
function nameFits(name: string, segment: string): boolean {
  if (!/[*?[\\]/.test(segment)) return name === segment;
  const pieces = segment.match(/\\.|\[[^\]]+\]|./gs) ?? [];
  return fits(
    pieces.map((piece) => (piece === '*' ? piece : characterTest(piece))),
    name,
  );
}

/** How many of a path's names, counted from the first, a glob can match. */
function matchedDepths(names: readonly string[], glob: string): number[] {
  const segments = glob.split('/').filter(Boolean);
  if (segments.at(-1) === '**') segments.splice(-1, 0, '*');
  if (!isAnchored(glob)) segments.unshift('**');
  let depths = [0];
  for (const segment of segments) {
    const [least] = depths;
    if (least === undefined) break;
    depths =
      segment === '**'
        ? [...names.keys(), names.length].slice(least)
        : depths.filter((at) => at < names.length && nameFits(names[at] ?? '', segment)).map((at) => at + 1);
  }
  return segments.some((segment) => segment !== '**') ? depths : [];
}

const fixedTexts = new Map<string, string>();

/** A text that every path which a glob matches must hold. Looking for it is much quicker than matching. */
function fixedTextOf(glob: string): string {
  const text =
    fixedTexts.get(glob) ??
    (/[[\\]/.test(glob)
      ? ''
      : (glob
          .toLowerCase()
          .match(/[^!*?/~]+/g)
          ?.at(-1) ?? ''));
  fixedTexts.set(glob, text);
  return text;
}

/** A quick test that an absolute path must pass to match one of the globs. */
export function mayBeListed(path: string, globs: readonly string[]): boolean {
  const lowerCase = path.toLowerCase();
  return globs.some((glob) => lowerCase.includes(fixedTextOf(glob)));
}

/**
 * Whether the last glob that matches a relative path, or one of its folders, is no `!` exception.
 * A folder's path ends in a slash. Letter case is ignored.
 */
export function isListed(path: string, globs: readonly string[]): boolean {
  const lowerCase = path.toLowerCase();
  const names = lowerCase.split('/').filter(Boolean);
  const verdicts: boolean[] = [];
  for (const glob of globs) {
    if (!lowerCase.includes(fixedTextOf(glob))) continue;
    const isException = glob[0] === '!';
    for (const depth of matchedDepths(names, glob.slice(Number(isException)).toLowerCase()))
      if (depth < names.length || path.endsWith('/') || !glob.endsWith('/')) verdicts[depth] = !isException;
  }
  return verdicts.includes(true);
}
