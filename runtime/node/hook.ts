import type { EventName } from '../../src/claude/contract/payloads.ts';
import type { HookInput } from '../../src/claude/contract/tool-calls.ts';
import type { DecisionAt } from './decisions.ts';
import type { Place } from './place.ts';

export type Purpose = 'enforce' | 'gate' | 'assist' | 'context' | 'track';

/** One decision, several, or nothing for "no objection". */
// biome-ignore lint/suspicious/noConfusingVoidType: a body without a return statement must type-check.
export type Reply<Event extends EventName> = DecisionAt<Event> | readonly DecisionAt<Event>[] | undefined | void;

export interface Hook {
  name: string;
  /** Sets what happens on the hook's own error: `enforce` blocks, and the others let the action go ahead. */
  purpose: Purpose;
  /** Overrides that. */
  fail?: 'open' | 'closed';
  on: { [Event in EventName]?: (input: HookInput<Event>, place: Place) => Reply<Event> | Promise<Reply<Event>> };
}

export function failsClosed({ purpose, fail }: Pick<Hook, 'purpose' | 'fail'>): boolean {
  return fail ? fail === 'closed' : purpose === 'enforce';
}
