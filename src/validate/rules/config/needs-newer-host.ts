import { type FileSpan, placeOf } from '../../../analysis/source-positions.ts';
import type { Configuration, ValuePath } from '../../../claude/config/model.ts';
import { isFrontmatter } from '../../../claude/config/source.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { HANDLER_KEY_SINCE, HANDLERS } from '../../../claude/contract/handlers.ts';
import { parseMatcher } from '../../../claude/contract/matcher.ts';
import { configRule } from './support/config-rule.ts';
import { guardWith } from './support/examples.ts';
import { groupsOf, type PlacedGroup } from './support/walk-config.ts';

/** The versions of Claude Code that introduced some ways of configuring hooks. */
const SINCE = { frontmatter: '2.1.0', commaMatcher: '2.1.191', forkSource: '2.1.214' };

export interface Feature {
  name: string;
  since: string;
  at: FileSpan;
}

export const isOlder = (version: string, than: string): boolean =>
  version.localeCompare(than, 'en', { numeric: true }) < 0;

function* featuresOf({
  source,
  path,
  event,
  matcher,
  handlers,
}: PlacedGroup): Iterable<[string, string | undefined, ValuePath]> {
  yield [`the event ${event}`, EVENTS[event].since, path.slice(0, -1)];
  if (isFrontmatter(source)) yield ['hooks in frontmatter', SINCE.frontmatter, ['hooks']];
  const parsed = parseMatcher(matcher, event);
  if (parsed.kind === 'names' && matcher?.includes(','))
    yield ['commas in a matcher', SINCE.commaMatcher, [...path, 'matcher']];
  if (hasTrait(event, 'startsSession') && matcher === 'fork')
    yield ['the source "fork"', SINCE.forkSource, [...path, 'matcher']];
  for (const { handler, path: at } of handlers) {
    yield [`handlers of type "${handler.type}"`, HANDLERS[handler.type].since, [...at, 'type']];
    for (const [key, since] of Object.entries(HANDLER_KEY_SINCE))
      if (key in handler) yield [`"${key}"`, since, [...at, key]];
  }
}

/** What the configuration uses and this version of Claude Code lacks. */
export function featuresAfter(version: string, configuration: Configuration): Feature[] {
  return groupsOf(configuration).flatMap((group) =>
    [...featuresOf(group)].flatMap(([name, since, path]) =>
      since && isOlder(version, since) ? [{ name, since, at: placeOf(group.source, path, 'key') }] : [],
    ),
  );
}

export const needsNewerHost = configRule({
  id: 'needs-newer-host',
  summary: 'The oldest Claude Code of your team lacks a feature that a hook uses.',
  explanation:
    'With `--min-version`, this reports the events, handler types and keys that came later. An older Claude Code ignores a key that it lacks, and before 2.1.101 it skips a whole file for one unknown event. Features whose first version is not known are not reported.',
  bad: guardWith({ onFailure: 'block' }),
  exampleMinVersion: '2.1.200',
  proof: undefined,
  check: ({ configuration, minVersion }) =>
    (minVersion ? featuresAfter(minVersion, configuration) : []).map(({ name, since, at }) => ({
      at,
      message: `Claude Code ${minVersion} lacks ${name}, which came in ${since}. Do without it, or have the team upgrade.`,
    })),
});
