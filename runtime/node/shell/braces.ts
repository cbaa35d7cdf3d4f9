import { type Part, textPart } from './syntax.ts';

const unquotedText = (part: Part): string => (part.kind === 'text' && !part.isQuoted ? part.text : '');

/** The positions of the first group's opening brace, separators and closing brace. */
function firstGroup(signs: readonly string[]): number[] | undefined {
  const opened: number[][] = [];
  let first: number[] | undefined;
  for (const [at, sign] of signs.entries()) {
    if (sign === '{') opened.push([at]);
    else if (sign === ',' || sign === '..') opened.at(-1)?.push(at);
    else if (sign === '}') {
      const [start = at, ...inner] = opened.pop() ?? [];
      const commas = inner.filter((cut) => signs[cut] === ',');
      const separators = commas.length > 0 ? commas : inner.slice(0, 1);
      if (separators.length > 0 && start < (first?.[0] ?? at)) first = [start, ...separators, at];
    }
  }
  return first;
}

/** The words that a word's braces stand for. A sequence such as `{1..9}` gives only its ends. */
export function braceChoices(parts: Part[], spend: (characters: number) => void): Part[][] {
  if (!parts.some((part) => unquotedText(part).includes('{'))) return [parts];
  const pieces = parts.flatMap((part) => {
    const text = unquotedText(part);
    spend(text.length + 4);
    return text ? text.split(/([{,}]|\.\.)/).flatMap((piece) => (piece ? textPart(piece, false) : [])) : part;
  });
  const cuts = firstGroup(pieces.map(unquotedText));
  if (!cuts) return [parts];
  const [before, after] = [pieces.slice(0, cuts[0]), pieces.slice((cuts.at(-1) ?? 0) + 1)];
  return cuts.slice(0, -1).flatMap((cut, index) => {
    spend(before.length + after.length);
    return braceChoices([...before, ...pieces.slice(cut + 1, cuts[index + 1]), ...after], spend);
  });
}
