import { EVENTS } from '../../../claude/contract/events.ts';
import { ONLY_GOOD_BLOCKS, settingsWith } from '../../examples.ts';
import { configRule } from './support/config-rule.ts';
import { moment } from './support/examples.ts';
import { placeIn } from './support/walk-config.ts';

export const ifNeverEvaluated = configRule({
  id: 'if-never-evaluated',
  severity: 'error',
  summary: 'A handler has an `if` on an event without a tool call, so it never runs.',
  explanation:
    '`if` is a permission rule, and is tested against a tool call. On an event that has none, Claude Code does not ignore the `if`: it skips the handler. Remove it, and test the payload in the hook.',
  bad: settingsWith('UserPromptSubmit', { if: 'Bash(git push *)' }),
  good: settingsWith('UserPromptSubmit'),
  proof: { ...ONLY_GOOD_BLOCKS, scenario: moment('UserPromptSubmit') },
  check: ({ configuration }) =>
    configuration.handlers
      .filter(({ event, handler }) => handler.if && !EVENTS[event].ifRule)
      .map((configured) => ({
        at: placeIn(configured, 'if', 'key'),
        message: `A handler with an "if" never runs on ${configured.event}. Remove the "if", and test the payload in the hook.`,
      })),
});
