import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { handlerRule } from './support/config-rule.ts';
import { guardWith } from './support/examples.ts';
import { placeIn } from './support/walk-config.ts';
import { looksLikeMilliseconds } from './timeout-in-milliseconds.ts';

const MOST = 10;

export const longGuardTimeout = handlerRule({
  id: 'long-guard-timeout',
  severity: 'info',
  summary: `A \`PreToolUse\` handler may hold up each call for more than ${MOST} seconds.`,
  explanation:
    'Every matching tool call waits for its `PreToolUse` hooks. Keep them quick, or narrow a slow one with an `if`, which this rule accepts. Handlers that ask a model are left alone.',
  bad: guardWith({ timeout: 60 }),
  proof: undefined,
  *judge(configured) {
    const { event, handler } = configured;
    const { timeout = 0 } = handler;
    const isExcused = handler.if || 'prompt' in handler || (handler.type === 'command' && handler.async);
    if (!hasTrait(event, 'beforeEveryCall') || timeout <= MOST || isExcused || looksLikeMilliseconds(timeout)) return;
    const message = `Each matching call can wait ${timeout} s for this handler. Lower that to ${MOST} or less, or narrow the handler with an "if".`;
    yield { at: placeIn(configured, 'timeout'), message, severity: 'info' };
  },
});
