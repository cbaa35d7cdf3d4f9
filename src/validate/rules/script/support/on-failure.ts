import type { AnalysedHook } from '../../../../analysis/analyse-handlers.ts';
import { failsClosed } from '../../../../analysis/refusal-intent.ts';
import { canPrevent } from '../../../../claude/contract/event-traits.ts';

export const blocksOnFailure = (hook: AnalysedHook): boolean =>
  hook.handler.onFailure === 'block' && !hook.handler.async && failsClosed(hook) && canPrevent(hook.event);

/** What Claude Code does when this hook fails, as the end of a sentence about it. */
export const onItsFailure = (hook: AnalysedHook): string =>
  blocksOnFailure(hook) ? 'blocks the action, because of "onFailure"' : 'goes on without it';
