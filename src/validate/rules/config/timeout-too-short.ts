import { handlerRule } from './support/config-rule.ts';
import { guardWith } from './support/examples.ts';
import { placeIn } from './support/walk-config.ts';

/** In seconds: less than an interpreter needs to start on a busy machine, or a model to answer. */
const LEAST = { command: 1, http: 1, mcp_tool: 1, prompt: 3, agent: 10 };

export const timeoutTooShort = handlerRule({
  id: 'timeout-too-short',
  summary: 'A timeout leaves the handler too little time to answer.',
  explanation:
    'When a handler runs out of time, Claude Code discards its answer and goes on, so a guard lets the call through. Give a command at least a second, and a model several.',
  bad: guardWith({ command: 'sleep 0.5; echo "Not here." >&2; exit 2', timeout: 0.1 }),
  *judge(configured) {
    const { type, timeout } = configured.handler;
    if (timeout === undefined || timeout >= LEAST[type]) return;
    const message = `After ${timeout} s Claude Code ends this handler and discards its answer. Give it at least ${LEAST[type]} s.`;
    yield { at: placeIn(configured, 'timeout'), message };
  },
});
