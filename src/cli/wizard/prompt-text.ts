// Text that fits beside the prompts' guide line.

import { truncate } from '../../support/text.ts';
import { wrapLines } from '../../support/wrap.ts';
import { colour } from '../output/terminal.ts';
import { WIDTH } from './dialogue.ts';

const LABEL_WIDTH = 11;

export const paragraph = (text: string, width: number = WIDTH): string[] => wrapLines(text, width);

/** Texts beside a label, which stands once. */
export function beside(label: string, texts: readonly string[]): string[] {
  const lines = texts.flatMap((text) => paragraph(text, WIDTH - LABEL_WIDTH));
  return lines.map((line, at) => colour.dim((at === 0 ? label : '').padEnd(LABEL_WIDTH)) + line);
}

/** Labels with one line each. */
export const overview = (rows: readonly (readonly [string, string])[]): string[] =>
  rows.flatMap(([label, text]) => beside(label, [truncate(text, WIDTH - LABEL_WIDTH)]));

export function table(
  head: readonly string[],
  rows: readonly (readonly string[])[],
  widths: readonly number[],
): string[] {
  const linesOf = (cells: readonly string[]): string[] => {
    const columns = widths.map((width, at) =>
      paragraph(cells[at] ?? '', width).flatMap((line) => line.match(new RegExp(`.{1,${width}}`, 'gu')) ?? []),
    );
    return Array.from({ length: Math.max(...columns.map(({ length }) => length)) }, (_, line) =>
      columns
        .map((column, at) => (column[line] ?? '').padEnd(widths[at] ?? 0))
        .join('  ')
        .trimEnd(),
    );
  };
  const rule = colour.dim(widths.map((width) => '─'.repeat(width)).join('  '));
  return [...linesOf(head).map(colour.bold), ...rows.flatMap((row) => [rule, ...linesOf(row)])];
}
