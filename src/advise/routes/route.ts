import type { PermissionRule } from '../../claude/config/model.ts';
import type { Scope } from '../../install/layout.ts';
import type { Repository } from '../../repository/read-repository.ts';
import { UserError } from '../../support/user-error.ts';
import { type Mentions, mentionsIn } from '../mentions.ts';

export interface Wish {
  description: string;
  mentions: Mentions;
  scope: Scope;
}

export interface Rules {
  behaviour: PermissionRule['behaviour'];
  rules: string[];
}

/** Where a wish goes when a hook is not the tool for it. */
export interface Destination {
  /** From the project's root, or from `~`. */
  file: string;
  /** What to start that file with, or add to it. */
  text: string;
  notes: string[];
  permission?: Rules & {
    /** Spellings of the same thing that the rules do not see. */
    misses: string[];
    /** The flag that does the same for one run. */
    oneRun?: string;
  };
}

/** A mechanism other than a hook. */
export interface Route {
  name: string;
  label: string;
  reason: string;
  /** Words that people use for it, for the search. */
  keywords: string;
  /** Whether the description calls for it. */
  applies(wish: Wish): boolean;
  /** The words that its destination would leave out. A route that hands the whole text to Claude has none. */
  unplaced?(wish: Wish): string[];
  /** `has` tells whether the project has a file or a folder. */
  destination(wish: Wish, has?: (path: string) => boolean, repository?: Repository): Destination;
}

const FILLER =
  /^(a|an|the|to|of|and|or|as|i|we|our|my|want|like|please|claude|should|always|it|is|be|for|in|on|with|when|act|follow)$/;

/** A short name for a file or a hook, from the first words that are not filler. */
export function nameFor(description: string, fallback: string): string {
  const text = description.toLowerCase().replaceAll("'", '');
  const words = (text.match(/[a-z\d]+/g) ?? []).filter((word) => !FILLER.test(word));
  return words.slice(0, 3).join('-').slice(0, 50) || fallback;
}

export function asSentence(description: string): string {
  const text = description.replace(/\s+/g, ' ').trim();
  return text.replace(/^[a-z]/, (letter) => letter.toUpperCase()) + (/[.!?]$/.test(text) ? '' : '.');
}

/** The folder that holds skills and agents in a scope. */
export function componentFolder(scope: Scope): string {
  return scope === 'plugin' ? '' : scope === 'user' ? '~/.claude/' : '.claude/';
}

const LONGEST_DESCRIPTION = 2000;

export function descriptionFault(description: string): string | undefined {
  if (description.length <= LONGEST_DESCRIPTION) return undefined;
  return `A description can have up to ${LONGEST_DESCRIPTION} characters. Give each wish a sentence or two.`;
}

export function wishFrom(description: string, scope: Scope): Wish {
  const fault = descriptionFault(description);
  if (fault) throw new UserError(fault);
  return { description, mentions: mentionsIn(description), scope };
}
