import type { Span } from './model.ts';

/** Turns offsets in `text` into lines and columns. The index of lines is built on first use. */
export function spansIn(text: string): (offset: number, length: number) => Span {
  let starts: number[] | undefined;
  return (offset, length) => {
    starts ??= [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] as number) + 1, offset, length };
  };
}
