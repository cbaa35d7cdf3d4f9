import { isSafeToTry } from '../../../analysis/safe-matcher.ts';
import { placeOf } from '../../../analysis/source-positions.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { CONTRACT_VERSION } from '../../../claude/contract/limits.ts';
import { matches, parseMatcher } from '../../../claude/contract/matcher.ts';
import type { EventName } from '../../../claude/contract/payloads.ts';
import { closest } from '../../../support/closest.ts';
import { settingsWith } from '../../examples.ts';
import type { Problem } from '../../rule.ts';
import { folded, TOOL_NAMES } from '../../tool-names.ts';
import { configRule } from './support/config-rule.ts';
import { moment } from './support/examples.ts';
import { groupsOf, type PlacedGroup, rewrite } from './support/walk-config.ts';

const BUILTIN_AGENTS = ['general-purpose', 'Explore', 'Plan'];

function* amongValues(
  { source, path, event, matcher = '' }: PlacedGroup,
  values: readonly string[],
): Iterable<Problem> {
  const parsed = parseMatcher(matcher, event);
  if (parsed.kind === 'invalid' || !isSafeToTry(matcher)) return;
  const isDead = !values.some((value) => matches(matcher, event, value));
  const names = parsed.kind === 'names' && parsed.names.length > 0 ? parsed.names : isDead ? [matcher] : [];
  const spelt = (name: string): string | undefined => values.find((value) => folded(value) === folded(name));
  const mayBeNewer = (name: string): boolean => /^[a-z_]+$/.test(name) && !closest(name, values);
  for (const name of names.filter((each) => !values.includes(each))) {
    const meant = closest(name, values);
    const doubt = mayBeNewer(name) ? `, unless that is newer than Claude Code ${CONTRACT_VERSION}` : '';
    const advice = meant ? `Did you mean ${meant}?` : `Choose from ${values.join(', ')}.`;
    const corrected = matcher.replace(/[^|, ]+/g, (each) => spelt(each) ?? each);
    yield {
      at: placeOf(source, [...path, 'matcher']),
      message: `The ${EVENTS[event].matcher?.field} of ${event} is never "${name}"${doubt}, so that selects nothing. ${advice}`,
      severity: isDead && !names.some(mayBeNewer) ? 'error' : 'warning',
      fix: spelt(name) && corrected !== matcher ? rewrite(source, [...path, 'matcher'], corrected) : undefined,
    };
  }
}

/** For the events whose matcher tests names that the user chooses. */
function doubtAbout(event: EventName, part: string): string | undefined {
  switch (EVENTS[event].matcher?.field) {
    case 'file_path':
      return /[/*\\^$]/.test(part)
        ? `Claude Code watches a file that is literally named "${part}", and matches its name without the folder. Name each file, as in ".env|.envrc".`
        : undefined;
    case 'command_name':
      return part.startsWith('/')
        ? `A command's name has no slash, so "${part}" selects nothing. Remove it.`
        : undefined;
    case 'agent_type': {
      const meant = BUILTIN_AGENTS.find((agent) => agent !== part && folded(agent) === folded(part));
      if (meant) return `"${part}" does not select the built-in agent ${meant}. Spell it exactly.`;
      return TOOL_NAMES.includes(part)
        ? `${event} matches the agent's type, and "${part}" is a tool. Name an agent, or remove the matcher.`
        : undefined;
    }
    default:
      return undefined;
  }
}

const NOTE = 'The tests run with npm test.';

export const unknownMatcherValue = configRule({
  id: 'unknown-matcher-value',
  severity: 'error',
  summary: 'A matcher names something that its event never has.',
  explanation:
    "Outside tool events, each event matches on its own field: `SessionStart` on `startup`, `resume` and so on, `SubagentStop` on the agent's type, `FileChanged` on a file's name. A value that may be newer than Hookwright, or that stands beside one that works, draws a warning.",
  bad: settingsWith('SessionStart', { command: `echo "${NOTE}"` }, 'Startup'),
  good: settingsWith('SessionStart', { command: `echo "${NOTE}"` }, 'startup'),
  proof: { scenario: moment('SessionStart'), bad: { claudeReads: [] }, good: { claudeReads: [NOTE] } },
  fixable: true,
  *check({ configuration }) {
    for (const group of groupsOf(configuration)) {
      const { source, path, event, matcher = '' } = group;
      const values = EVENTS[event].matcher?.values;
      if (values) yield* amongValues(group, values);
      if (['all', 'invalid'].includes(parseMatcher(matcher, event).kind) || matcher === '.*') continue;
      const [message] = matcher.split('|').flatMap((part) => doubtAbout(event, part.trim()) ?? []);
      if (message) yield { at: placeOf(source, [...path, 'matcher']), message, severity: 'warning' };
    }
  },
});
