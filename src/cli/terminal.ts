import { homedir } from 'node:os';
import { isAbsolute, relative, sep } from 'node:path';
import picocolors from 'picocolors';
import { workTreeRoot } from '../config/repository.ts';

export const EXIT = { fine: 0, findings: 1, couldNotCheck: 2 } as const;

export const colour = picocolors.createColors(
  !process.env.NO_COLOR && (Boolean(process.stdout.isTTY) || Boolean(process.env.FORCE_COLOR)),
);

export function print(text: string = ''): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function printError(message: string): void {
  process.stderr.write(`${colour.red('error:')} ${message}\n`);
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

/** Text from a hook or a file, with the control characters that could drive the terminal made visible. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, (character) => JSON.stringify(character).slice(1, -1));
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
