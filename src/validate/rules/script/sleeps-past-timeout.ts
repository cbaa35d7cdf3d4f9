import { failsClosed } from '../../../analysis/refusal-intent.ts';
import { literal } from '../../../analysis/values.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { SHELL_BLOCK, shellGuard, shellScript } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

export const sleepsPastTimeout = scriptRule({
  id: 'sleeps-past-timeout',
  summary: 'A hook waits for longer than its timeout allows.',
  explanation:
    'Claude Code ends a hook at its timeout, drops its answer and goes on. Shorten the wait or raise the timeout. With `"onFailure": "block"`, a late guard blocks.',
  bad: shellGuard(shellScript(['sleep 3', ...SHELL_BLOCK]), { timeout: 1 }),
  *judge(hook) {
    const limit = hook.handler.timeout ?? EVENTS[hook.event].defaultTimeout;
    if (limit === undefined || hook.handler.async || failsClosed(hook)) return;
    for (const { name, args, at, inBackground } of hook.facts.commands) {
      const seconds = name === 'sleep' && !inBackground ? Number(literal(args[0])) : 0;
      if (seconds >= limit) {
        const message = `This waits ${seconds} s, but the hook's timeout is ${limit} s, so Claude Code ends it and goes on without its answer. Shorten the wait, or raise the timeout.`;
        yield { at, message };
      }
    }
  },
});
