import { EVENTS } from '../../../claude/contract/events.ts';
import { HANDLERS } from '../../../claude/contract/handlers.ts';
import { handlerRule } from './support/config-rule.ts';
import { guardWith } from './support/examples.ts';
import { placeIn } from './support/walk-config.ts';

const LONG_WAIT = 60;

export const missingTimeout = handlerRule({
  id: 'missing-timeout',
  severity: 'info',
  summary: 'A handler has no timeout, so a hang costs ten minutes.',
  explanation:
    'On most events a command, http or MCP handler may take 600 seconds, and the session waits for it. Set a `timeout` that fits the job.',
  bad: guardWith({ timeout: undefined }),
  proof: undefined,
  *judge(configured) {
    const { event, handler } = configured;
    const seconds = EVENTS[event].defaultTimeout ?? HANDLERS[handler.type].defaultTimeout;
    const isAwaited = handler.type !== 'command' || !(handler.async || handler.asyncRewake);
    if (handler.timeout !== undefined || seconds <= LONG_WAIT || !isAwaited) return;
    const message = `If this handler hangs, Claude Code waits ${seconds} s for it. Add a "timeout", in seconds.`;
    yield { at: placeIn(configured, 'type'), message, severity: 'info' };
  },
});
