import { printable } from './text.ts';

const WIDTH = 80;
/** A command in backticks counts as one word, so that it stays on one line and can be copied. */
const WORD = /\s*(?:[^\s`]*`[^`]+`\S*|\S+)/g;

/** Breaks text at spaces into lines of at most `width` columns. A longer word, such as a path, stays whole. */
export function wrapLines(text: string, width: number): string[] {
  return printable(text)
    .split('\n')
    .flatMap((paragraph) => {
      const rows = [''];
      for (const piece of paragraph.match(WORD) ?? []) {
        const row = rows.pop() as string;
        rows.push(...(row && row.length + piece.length > width ? [row, piece.trimStart()] : [row + piece]));
      }
      return rows;
    });
}

/** Text that fits 80 columns. The first line starts with `lead`, and the others with `margin`. */
export function wrap(text: string, lead: string = '', margin: string = ' '.repeat(lead.length)): string {
  const lines = wrapLines(text, WIDTH - margin.length);
  return lines.map((line, at) => ((at === 0 ? lead : margin) + line).trimEnd()).join('\n');
}

/** Texts beside a label, which is printed on the first line only. */
export function labelled(label: string, texts: readonly string[], width: number = 14): string[] {
  return texts.map((text, at) => wrap(text, `  ${(at === 0 ? label : '').padEnd(width)}`));
}
