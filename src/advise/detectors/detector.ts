import type { EventName } from '../../claude/contract/payloads.ts';
import type { Evidence } from '../../repository/files.ts';

/** A hook that the repository's files justify. */
export interface Proposal {
  recipe: string;
  /** Its name when the recipe's own is taken. */
  name: string;
  options: Record<string, string | string[]>;
  summary: string;
  /** What to know before installing it. */
  note?: string;
  evidence: Evidence[];
  /** Its rank: what the hook is worth, plus the weight of its evidence. */
  score: number;
  /** A hook at one of these events that mentions one of these texts already does the job. */
  job: { events: EventName[]; marks: RegExp };
}

/** Matches any of these texts, as whole words. */
export function anyWord(texts: readonly string[]): RegExp {
  const patterns = texts.map((text) => text.replace(/[^\w ]/g, '\\$&').replaceAll(' ', `["',\\s]+`));
  return new RegExp(`(?<![\\w-])(${patterns.join('|')})(?![\\w-])`);
}

export function nameFrom(...parts: string[]): string {
  return (parts.join('-').match(/[a-z\d]+/gi) ?? []).join('-').slice(0, 60);
}

export const inFolderText = (folder: string): string => (folder === '.' ? '' : ` in ${folder}`);
