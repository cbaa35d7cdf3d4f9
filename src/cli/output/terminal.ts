import { homedir } from 'node:os';
import { isAbsolute, relative, sep } from 'node:path';
import picocolors from 'picocolors';
import { workTreeRoot } from '../../claude/config/repository.ts';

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

export function print(text: string = '', stream: 'stdout' | 'stderr' = 'stdout'): void {
  process[stream].write(`${forTerminal(text)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function printError(message: string): void {
  print(`${colour.red('error:')} ${message}`, 'stderr');
}

export function canPrompt(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

export function indent(text: string, width: number = 2): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(width));
}

/** Breaks each line at spaces. A word longer than the width, such as a path, stays whole. */
export function wrap(text: string, width: number = 80): string {
  return text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}|\\S+) +`, 'g'), '$1\n');
}

/** Makes control characters visible, and those that reverse the direction of text. JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, (character) =>
    character < ' '
      ? JSON.stringify(character).slice(1, -1)
      : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function count(amount: number, noun: string, plural: string = `${noun}s`): string {
  // Loading the locale data takes as long as starting Node.
  return `${amount < 1000 ? amount : amount.toLocaleString('en')} ${amount === 1 ? noun : plural}`;
}

/** The shortest familiar spelling of a path: from here, from the home, or whole. */
export function showPath(path: string): string {
  const isIn = (base: string): boolean =>
    relative(base, path).split(sep)[0] !== '..' && !isAbsolute(relative(base, path));
  const [here, home] = [process.cwd(), homedir()];
  const top = workTreeRoot(here);
  // A repository of dotfiles does not make the home a project.
  if (isIn(top && top !== home ? top : here)) return relative(here, path) || '.';
  return isIn(home) ? `~${sep}${relative(home, path)}` : path;
}

/** Gathers the values of a flag that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The "Example" section of a command's help. */
export function examples(...lines: string[]): string {
  return `\n${lines.length === 1 ? 'Example' : 'Examples'}:\n${indent(lines.join('\n'))}`;
}
