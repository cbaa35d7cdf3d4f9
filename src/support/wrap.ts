import { printable } from '../cli/output/terminal.ts';

const WIDTH = 80;

/** Prose that fits 80 columns. `lead` opens it, and later lines hang under its end, or start with `margin`. */
export function wrap(text: string, lead: string = '', margin: string = ' '.repeat(lead.length)): string {
  const room = WIDTH - margin.length;
  // A command in backticks stays on one line, however long, so that it can be copied.
  const word = /\s*(?:[^\s`]*`[^`]+`\S*|\S+)/g;
  const lines = printable(text)
    .split('\n')
    .flatMap((paragraph) => {
      const rows = [''];
      for (const piece of paragraph.match(word) ?? []) {
        const row = rows.pop() as string;
        rows.push(...(row && row.length + piece.length > room ? [row, piece.trimStart()] : [row + piece]));
      }
      return rows;
    });
  return lines.map((line, at) => ((at === 0 ? lead : margin) + line).trimEnd()).join('\n');
}

/** Texts beside a label, which stands once. */
export function labelled(label: string, texts: readonly string[], width: number = 14): string[] {
  return texts.map((text, at) => wrap(text, `  ${(at === 0 ? label : '').padEnd(width)}`));
}
