import type { Analysis, Command } from '../shell/model.ts';
import type { ProtectedPaths } from './protected-paths.ts';

/** 'never' is what nobody means to do. 'risky' is legitimate but destructive. */
export type Level = 'never' | 'risky';

export interface Danger {
  level: Level;
  /** Completes "The command would …". */
  would: string;
  /** A sentence on what to do instead. */
  instead: string;
  /** The command that `allow` must name, when it is not the one that was judged. */
  culprit?: Command;
  /** The file in runtime/domains whose rule found it. */
  domain?: string;
}

/** Looks for one kind of danger in one simple command. */
export type Guard = (command: Command, protectedPaths: ProtectedPaths, analysis: Analysis) => Danger | undefined;

export const risky = (would: string, instead: string): Danger => ({ level: 'risky', would, instead });

/** The first of the most severe dangers that `judge` finds among `items`. */
export function gravest<T>(items: Iterable<T>, judge: (item: T) => Danger | undefined): Danger | undefined {
  let found: Danger | undefined;
  for (const item of items) {
    const danger = judge(item);
    if (danger?.level === 'never') return danger;
    found ??= danger;
  }
  return found;
}
