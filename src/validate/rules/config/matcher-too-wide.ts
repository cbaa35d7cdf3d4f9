import { placeOf } from '../../../analysis/source-positions.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { parseMatcher } from '../../../claude/contract/matcher.ts';
import { bashCall } from '../../examples.ts';
import { configRule } from './support/config-rule.ts';
import { guardMatching } from './support/examples.ts';
import { alternativesOf } from './support/regex-parts.ts';
import { groupsOf } from './support/walk-config.ts';

function causeIn(matcher: string): string | undefined {
  if (/^\[[^\]]*[A-Za-z]{4}[^\]]*\]$/.test(matcher))
    return 'Square brackets match any one of the letters in them, so this selects almost everything. Join the names with |.';
  const hasGap = alternativesOf(matcher).includes('');
  return hasGap ? 'An empty alternative in a regular expression selects everything. Remove the spare |.' : undefined;
}

export const matcherTooWide = configRule({
  id: 'matcher-too-wide',
  summary: 'A matcher selects far more than it seems to.',
  explanation:
    'In a regular expression, `[Edit|Write]` is a set of letters and a spare `|` is an alternative that matches anything. The hook then fires on calls that it was not written for.',
  bad: guardMatching('Write|Edit.*|'),
  good: guardMatching('Write|Edit.*'),
  proof: { scenario: bashCall(), bad: { verdict: 'block' }, good: { verdict: 'none' } },
  *check({ configuration }) {
    for (const { source, path, event, matcher = '' } of groupsOf(configuration)) {
      const message = EVENTS[event].matcher && parseMatcher(matcher, event).kind === 'regex' && causeIn(matcher);
      if (message) yield { at: placeOf(source, [...path, 'matcher']), message };
    }
  },
});
