import { relative } from 'node:path';
import type { Site } from '../../claude/config/site.ts';
import { isInside } from '../../support/is-inside.ts';
import { shellWord } from '../../support/shell-quote.ts';

/** `problem`: hooks do not run here, or will not for a teammate. `skipped`: it could not be checked. */
export type Status = 'ok' | 'problem' | 'warning' | 'skipped';

export interface Check {
  status: Status;
  message: string;
  /** Every problem and warning has one. */
  fix?: string;
  /** Absolute. */
  file?: string;
}

export function problem(message: string, fix?: string, file?: string): Check {
  return { status: 'problem', message, fix, file };
}

/** The faults, or else one line that says what was found in order. */
export function orFine(faults: Check[], message: string): Check[] {
  return faults.length > 0 ? faults : [{ status: 'ok', message }];
}

/** A path from the project, where it lies inside. */
export const shown = ({ projectDir }: Site, file: string): string =>
  isInside(projectDir, file) ? relative(projectDir, file) : file;

/** The same, as one word of a command that the user can paste. */
export function asArgument(site: Site, file: string): string {
  return shellWord(shown(site, file).replace(/^-/, './-'));
}
