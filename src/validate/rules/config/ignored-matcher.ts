import { placeOf } from '../../../analysis/source-positions.ts';
import { firedEvent } from '../../../claude/contract/event-traits.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { settingsWith } from '../../examples.ts';
import { configRule } from './support/config-rule.ts';
import { moment } from './support/examples.ts';
import { groupsOf } from './support/walk-config.ts';

export const ignoredMatcher = configRule({
  id: 'ignored-matcher',
  summary: 'The event has no matcher, so the hook runs every time.',
  explanation:
    '`UserPromptSubmit`, `Stop` and several other events have nothing to match on. Claude Code ignores a matcher there and runs the hook each time. Test the payload in the hook instead.',
  bad: settingsWith('UserPromptSubmit', {}, 'deploy'),
  good: settingsWith('UserPromptSubmit', { command: 'if grep -q deploy; then echo "Not here." >&2; exit 2; fi' }),
  proof: {
    scenario: moment('UserPromptSubmit', { prompt: 'Add a login form' }),
    bad: { verdict: 'block' },
    good: { verdict: 'none' },
  },
  *check({ configuration }) {
    for (const { source, path, event, matcher = '' } of groupsOf(configuration)) {
      // In an agent's frontmatter, Stop stands for SubagentStop.
      const isMatched = EVENTS[firedEvent({ event, source })].matcher;
      if (isMatched || /^(\^?\.?[*+]\$?)?$/.test(matcher)) continue;
      const message = `Claude Code ignores a matcher on ${event}, and runs these hooks every time. Remove it, and test the payload in the hook.`;
      yield { at: placeOf(source, [...path, 'matcher']), message };
    }
  },
});
