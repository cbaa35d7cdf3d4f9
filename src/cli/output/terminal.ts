import { homedir } from 'node:os';
import { relative, sep } from 'node:path';
import picocolors from 'picocolors';
import { workTreeRoot } from '../../claude/config/repository.ts';
import { isInside } from '../../support/is-inside.ts';
import { printable } from '../../support/text.ts';
import { wrap } from '../../support/wrap.ts';

export { printable };

export const EXIT = { fine: 0, findings: 1, couldNotCheck: 2 } as const;

export const colour = picocolors.createColors(
  !process.env.NO_COLOR && (Boolean(process.stdout.isTTY) || Boolean(process.env.FORCE_COLOR)),
);

/** The codes that `colour` writes for this program: weight and the colour of text. */
const OUR_COLOURS = new RegExp(`(${'\u001B'}\\[(?:[12]|22|3[1-69]|90)m)`);

/** All output passes here, so nothing that a repository or a hook holds can drive the terminal. */
export function forTerminal(text: string): string {
  const pieces = colour.isColorSupported ? text.split(OUR_COLOURS) : [text];
  return pieces.map((piece, at) => (at % 2 === 0 ? printable(piece) : piece)).join('');
}

let linesShown = 0;

/** How many lines were printed since the start, or since the user's last answer. */
export const linesPrinted = (): number => linesShown;

export function restartLineCount(): void {
  linesShown = 0;
}

export function print(text: string = '', stream: 'stdout' | 'stderr' = 'stdout'): void {
  linesShown += text.split('\n').length;
  process[stream].write(`${forTerminal(text)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** In a log or a pipe, a message stays on one line, where it can be searched for. */
export function printError(message: string): void {
  const text = process.stderr.isTTY ? wrap(message, 'error: ') : `error: ${message}`;
  print(text.replace('error:', colour.red), 'stderr');
}

export function canPrompt(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

export function indent(text: string, width: number = 2): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(width));
}

export function count(amount: number, noun: string, plural: string = `${noun}s`): string {
  // Loading the locale data takes as long as starting Node.
  return `${amount < 1000 ? amount : amount.toLocaleString('en')} ${amount === 1 ? noun : plural}`;
}

/** The shortest familiar spelling of a path: from here, from the home, or whole. */
export function showPath(path: string): string {
  const [here, home] = [process.cwd(), homedir()];
  const top = workTreeRoot(here);
  // A repository of dotfiles does not make the home a project.
  if (isInside(top && top !== home ? top : here, path)) return relative(here, path) || '.';
  return isInside(home, path) ? `~${sep}${relative(home, path)}` : path;
}

/** Gathers the values of a flag that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The "Example" section of a command's help. */
export function examples(...lines: string[]): string {
  return `\n${lines.length === 1 ? 'Example' : 'Examples'}:\n${indent(lines.join('\n'))}`;
}
