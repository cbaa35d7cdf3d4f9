// Search patterns as JavaScript's regular expressions. A translation may match more than the original, never less.
import { isKnown, unsealed } from '../shell/values.ts';

export type Syntax = 'fixed' | 'basic' | 'extended' | 'perl';

const CLASSES: Record<string, string> = {
  alpha: 'a-zA-Z',
  alnum: 'a-zA-Z0-9',
  digit: '0-9',
  xdigit: '0-9a-fA-F',
  upper: 'A-Z',
  lower: 'a-z',
  space: '\\s',
  blank: ' \\t',
};
const POSIX_PIECE = /\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\?./gs;
const PERL_PIECE = /\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\\?./gs;
/** Escapes, look-arounds and classes that mean something else in JavaScript. */
const FOREIGN = /\\[^\WbBdDsSwWnrt]|\(\?[^:]|\[:\w+:\]|\{,/;

function translated(pattern: string, syntax: Syntax): string {
  if (syntax === 'fixed') return pattern.replace(/\W/g, '\\$&');
  return pattern.replace(syntax === 'perl' ? PERL_PIECE : POSIX_PIECE, (piece, at: number) => {
    if (piece[0] === '[' && piece.length > 1)
      return (syntax === 'perl' ? piece : piece.replaceAll('\\', '\\\\'))
        .replace(/^(\[\^?)\]/, '$1\\]')
        .replace(/\[:(\w+):\]/g, (whole, name) => CLASSES[name] ?? whole);
    if (piece === '\\<' || piece === '\\>') return `(?:\\b|${piece})`;
    if (syntax !== 'basic') return piece;
    if (/^\\?[(){}|+?]$/.test(piece)) return piece.length === 1 ? `\\${piece}` : piece.slice(1);
    const isAnchor =
      piece === '^' ? /(^|\\[(|])$/.test(pattern.slice(0, at)) : /^($|\\[)|])/.test(pattern.slice(at + 1));
    return '^$'.includes(piece) && !isAnchor ? `\\${piece}` : piece;
  });
}

/** One expression for all the patterns, or undefined if there is no telling what they match. */
export function expressionFor(
  patterns: string[],
  syntax: Syntax,
  ignoreCase: boolean,
  wholeWords: boolean,
): RegExp | undefined {
  if (patterns.length === 0 || !patterns.every(isKnown) || patterns.join().length > 10_000) return undefined;
  const lines = patterns.flatMap((pattern) => unsealed(pattern).split('\n'));
  const hasFlag = (line: string): boolean => syntax === 'perl' && line.startsWith('(?i)');
  // A repeated group can take exponential time, so any text stands in for it.
  const source = lines
    .map((line) => translated(line.slice(hasFlag(line) ? 4 : 0), syntax))
    .join('|')
    .replace(/(?<!\\)\((?:\\.|[^()\\[]|\[[^\]()]*\])*\)(?:[*+]|\{[\d,]+\})/g, '.*');
  if (FOREIGN.test(source.replaceAll('\\\\', '')) || /(?<!\\)\)[*+{]/.test(source)) return undefined;
  try {
    return new RegExp(
      wholeWords ? `(?<!\\w)(?:${source})(?!\\w)` : source,
      ignoreCase || lines.some(hasFlag) ? 'ims' : 'ms',
    );
  } catch {
    return undefined;
  }
}
