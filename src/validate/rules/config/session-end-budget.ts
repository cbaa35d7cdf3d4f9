import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { SESSION_END_MAX_TIMEOUT } from '../../../claude/contract/limits.ts';
import { settingsWith } from '../../examples.ts';
import { configRule } from './support/config-rule.ts';
import { placeIn } from './support/walk-config.ts';
import { looksLikeMilliseconds } from './timeout-in-milliseconds.ts';

const BUDGET = EVENTS.SessionEnd.defaultTimeout ?? 0;
const SAVE = 'sleep 2; date >> "$CLAUDE_PROJECT_DIR/sessions.log"';

export const sessionEndBudget = configRule({
  id: 'session-end-budget',
  summary: `A \`SessionEnd\` handler gets ${BUDGET} seconds unless settings give it more.`,
  explanation: `Claude Code ends \`SessionEnd\` hooks after ${BUDGET} seconds. A \`timeout\` in a settings file lifts that, up to ${SESSION_END_MAX_TIMEOUT}; a plugin's does not. Longer work belongs in an \`async\` handler or a detached process.`,
  bad: settingsWith('SessionEnd', { command: SAVE, timeout: undefined }),
  good: settingsWith('SessionEnd', { command: SAVE }),
  proof: undefined,
  *check({ configuration }) {
    if (configuration.env.CLAUDE_CODE_SESSIONEND_HOOKS_TIMEOUT_MS) return;
    const ending = configuration.handlers.filter(({ event }) => hasTrait(event, 'endsSession'));
    const isLifted = ending.some(({ source, handler }) => !source.pluginRoot && (handler.timeout ?? 0) > BUDGET);
    for (const configured of ending.filter(({ handler }) => !(handler.type === 'command' && handler.async))) {
      const { source, handler } = configured;
      const { timeout } = handler;
      if (timeout === undefined) {
        const advice = source.pluginRoot ? 'Keep it that quick.' : 'If it may take longer, add a "timeout".';
        const message = `Claude Code ends this handler after ${BUDGET} s. ${advice}`;
        yield { at: placeIn(configured, 'type'), message, severity: 'info' };
      } else if (source.pluginRoot && timeout > BUDGET && !isLifted) {
        const message = `A plugin's timeout does not lift the ${BUDGET} s that SessionEnd hooks get. Do longer work in a detached process.`;
        yield { at: placeIn(configured, 'timeout'), message };
      } else if (timeout > SESSION_END_MAX_TIMEOUT && !looksLikeMilliseconds(timeout)) {
        const message = `SessionEnd hooks get ${SESSION_END_MAX_TIMEOUT} s at most. Do longer work in a detached process.`;
        yield { at: placeIn(configured, 'timeout'), message };
      }
    }
  },
});
