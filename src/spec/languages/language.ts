import type { HookFile } from '../built-hook.ts';
import type { Spec } from '../schema.ts';
import { commentLines } from './comment-lines.ts';

export const LANGUAGE_NAMES = ['node', 'ts', 'python', 'bash'] as const;
export type LanguageName = (typeof LANGUAGE_NAMES)[number];

/** Turns a checked spec into a script in one language. */
export interface Language {
  extension: string;
  /** What starts the script; empty if it starts itself. */
  launcher: readonly string[];
  /** A spec's own launcher, with what it takes to work from any folder. Default: as given. */
  completed?(launcher: readonly string[]): readonly string[];
  /** The programs that it needs besides its launcher. */
  needs: readonly string[];
  /** What one run costs before the hook does anything, in words. */
  startCost: string;
  /** What it cannot do in this spec besides what the conditions and actions refuse, each in a few words. */
  unsupported?(spec: Spec): string[];
  emit(spec: Spec): { script: string; runtime: HookFile[] };
}

/** The lines of the comment that opens a script. A user's text cannot break out of them. */
export function headerLines({ name, description }: Spec): string[] {
  const about = [name, description].filter(Boolean).join(': ');
  return [...commentLines(about), `Yours to edit. Afterwards, run: hookwright test --only ${name}`];
}

export function indented(lines: readonly string[], width: number = 2): string[] {
  return lines.flatMap((line) => line.split('\n')).map((line) => line && ' '.repeat(width) + line);
}
