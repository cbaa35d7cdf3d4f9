import { placeOf } from '../../../analysis/source-positions.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { parseMatcher } from '../../../claude/contract/matcher.ts';
import { configRule } from './support/config-rule.ts';
import { guardMatching } from './support/examples.ts';
import { toolMatcherProblems } from './support/matcher-faults.ts';
import { groupsOf } from './support/walk-config.ts';

export const invalidMatcher = configRule({
  id: 'invalid-matcher',
  severity: 'error',
  summary: 'A matcher is a broken regular expression, or separates its names wrongly.',
  explanation:
    'A matcher of letters, digits, `_`, `-`, spaces, commas and `|` is a list of exact names. Any other character makes all of it a JavaScript regular expression, in which spaces and commas count and `*` needs something to repeat. One that does not compile matches nothing.',
  bad: guardMatching('(?i)bash'),
  *check({ configuration }) {
    yield* toolMatcherProblems(configuration, 'syntax');
    for (const { source, path, event, matcher } of groupsOf(configuration)) {
      const parsed = parseMatcher(matcher, event);
      if (parsed.kind !== 'invalid' || (EVENTS[event].matcher?.field ?? 'tool_name') === 'tool_name') continue;
      const advice = hasTrait(event, 'watchesFiles')
        ? 'Name each file, as in ".env|.envrc".'
        : 'For any text, write .*';
      const message = `This matcher selects nothing: it is not a valid regular expression (${parsed.error.replace(/^.*: /, '')}). ${advice}`;
      yield { at: placeOf(source, [...path, 'matcher']), message };
    }
  },
});
