import { eventsNamedIn } from '../event-phrases.ts';
import { asSentence, type Route } from './route.ts';

const ADVICE =
  /\b(prefer|favou?r|try to|usually|generally|ideally|(where|when|if) (possible|practical|it makes sense)|good reason|rule of thumb|style guide|naming conventions?|(should|to) (know|remember) (that|our|we)|(remember|note|be aware) that)\b|^(we|our|this (project|repo\w*)) (\w+ )?(use|uses|is|are)\b|^the (\w+ ){1,3}(lives?|is kept|are kept|is written) (in|under)\b/i;
/** Advice that waits for a failure or for changing facts is a hook. */
const TRIGGERED = /\b(when|if)(ever)?\b.*\b(fails?|errors?|breaks?|crash\w*)\b|\b(current|latest|today)/i;

const ENFORCED = /\b(reject|block|deny|refuse|forbid|enforce|steer)\b/i;

export const claudeMd: Route = {
  name: 'claude-md',
  label: 'CLAUDE.md',
  reason: 'Advice with exceptions, and facts that never change, are read once at no cost for each call.',
  keywords: `prefer convention style guideline advice naming tone concise short brief terse verbose spelling language
    comments architecture stack overview avoid except principles patterns`,
  applies: ({ description }) =>
    ADVICE.test(description) &&
    !TRIGGERED.test(description) &&
    !ENFORCED.test(description) &&
    eventsNamedIn(description).length === 0,
  destination: ({ description, scope }) => ({
    file: scope === 'user' ? '~/.claude/CLAUDE.md' : scope === 'local' ? 'CLAUDE.local.md' : 'CLAUDE.md',
    text: `- ${asSentence(description.replace(/^(tell |remind )?claude (should |to |must )?((know|remember) )?(that )?/i, ''))}\n`,
    notes: ['Claude can weigh this against other things. What must always hold needs a hook or a rule.'],
  }),
};
