// The opening questions: how it ships, what is wanted, when it runs, and what it is for.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { eventsNamedIn, MOMENTS } from '../../advise/event-phrases.ts';
import { AIMS, type Aim, eventsOf, type Hints, type Match, rank } from '../../advise/rank.ts';
import { descriptionFault, type Wish, wishFrom } from '../../advise/routes/route.ts';
import type { Site } from '../../claude/config/site.ts';
import { EVENT_NAMES, EVENTS } from '../../claude/contract/events.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { holdsUserSettings, PLUGIN_MANIFEST, projectRoot, type Scope } from '../../install/layout.ts';
import { listed } from '../../support/listed.ts';
import type { Choice, Dialogue } from './dialogue.ts';
import { beside } from './prompt-text.ts';

const SCOPE_CHOICES: readonly Choice<Scope>[] = [
  { value: 'project', label: 'The team, in this project', hint: 'project: committed' },
  { value: 'local', label: 'Only me, in this project', hint: 'local: kept out of git' },
  { value: 'user', label: 'Only me, in every project', hint: 'user: in ~/.claude' },
  { value: 'plugin', label: 'Whoever installs this plugin', hint: 'plugin: in hooks/hooks.json' },
];
const AIM_LABELS: Readonly<Record<Aim, string>> = {
  prevent: 'Prevent a failure',
  recover: 'Recover from a failure, or fix things up',
  context: 'Give Claude context',
  track: 'Track what happens',
};
/** Recipes that serve one person's taste. */
const PREFERENCES = ['notify', 'auto-approve'];

export const isInProject = (scope: Scope): boolean => scope === 'project' || scope === 'local';

export function askScope(
  dialogue: Dialogue,
  site: Site,
  descriptions: readonly string[],
  infers: boolean,
): Promise<Scope> {
  const isPreference = (text: string): boolean =>
    PREFERENCES.includes(rank(wishFrom(text, 'project')).matches[0]?.recipe?.name ?? '');
  const isPersonal = !infers && descriptions.length > 0 && descriptions.every(isPreference);
  const isPlugin = dialogue.isLive && !infers && existsSync(join(site.projectDir, PLUGIN_MANIFEST));
  const isHome = !infers && holdsUserSettings(site, projectRoot(site));
  const initial =
    isHome && (dialogue.isLive || isPersonal) ? 'user' : isPersonal ? 'local' : isPlugin ? 'plugin' : 'project';
  return dialogue.choose<Scope>({
    message: 'Who is it for?',
    choices: SCOPE_CHOICES.filter(({ value }) => !infers || isInProject(value)),
    initial,
    taken: `The ${initial} scope${isPersonal ? ', since the wish is personal' : ''}. --scope chooses another.`,
  });
}

export function askMode(dialogue: Dialogue, scope: Scope): Promise<'one' | 'several' | 'infer'> {
  return dialogue.choose({
    message: 'Where shall we start?',
    choices: [
      { value: 'one', label: 'Describe one thing' },
      { value: 'several', label: 'Describe several' },
      {
        value: 'infer',
        label: 'Infer from this repository',
        hint: isInProject(scope) ? 'its CI, git hooks and tooling' : 'only for this project',
        disabled: !isInProject(scope),
      },
    ],
    initial: 'one',
  });
}

export async function askDescriptions(dialogue: Dialogue, several: boolean): Promise<string[]> {
  const descriptions: string[] = [];
  for (;;) {
    const isFirst = descriptions.length === 0;
    const text = await dialogue.text({
      message: isFirst ? 'What should happen, or never happen?' : 'And what else? Leave it empty to go on.',
      initial: '',
      example: isFirst ? 'run the formatter after every edit' : undefined,
      required: isFirst,
      check: descriptionFault,
    });
    if (text) descriptions.push(text);
    if (!text || !several) return descriptions;
  }
}

export async function askMoments(
  dialogue: Dialogue,
  likely: readonly EventName[],
  required: boolean,
): Promise<EventName[]> {
  const isEveryday = (event: EventName): boolean => MOMENTS.some((moment) => moment.event === event);
  const chosen = await dialogue.chooseSome<EventName | 'other'>({
    message: 'When should it run?',
    choices: [
      ...MOMENTS.map(({ event, label }) => ({ value: event, label })),
      { value: 'other', label: 'At another moment…' },
    ],
    initial: likely.filter(isEveryday),
    required,
  });
  const others = chosen.includes('other')
    ? await dialogue.chooseSome({
        message: 'Which other events?',
        choices: EVENT_NAMES.filter((event) => !isEveryday(event)).map((event) => ({
          value: event,
          label: event,
          hint: EVENTS[event].moment,
        })),
        initial: [],
        searchable: true,
        required,
      })
    : [];
  const events = [...chosen.filter((each) => each !== 'other'), ...others];
  if (events.length > 0) dialogue.say(`In Claude Code's terms: ${listed(events, 'and')}.`);
  return events;
}

export function askAim(dialogue: Dialogue, likely: Aim = 'prevent'): Promise<Aim> {
  const choices = (Object.keys(AIMS) as Aim[]).map((value) => ({ value, label: AIM_LABELS[value] }));
  return dialogue.choose({ message: 'What is it for?', choices, initial: likely });
}

export interface Established extends Hints {
  events: EventName[];
  /** Whether the user chose the events, or they were read from the words. */
  wasAsked?: boolean;
}

/** Asks when it runs and what it is for, unless the words have said so already. */
export async function askHints(dialogue: Dialogue, wish: Wish, chosen?: Match): Promise<Established> {
  const named = eventsNamedIn(wish.description);
  const { matches, isClear } = rank(wish);
  const [best] = matches;
  // Only a hook has a moment.
  if (!dialogue.isLive || chosen || (best?.route && isClear)) return { events: named };
  const { recipe } = best ?? {};
  const likelyAim = (Object.keys(AIMS) as Aim[]).find((aim) => AIMS[aim].some((group) => group === recipe?.group));
  const aim = isClear ? likelyAim : undefined;
  const wasAsked = named.length === 0;
  const read = [
    ...beside('When', wasAsked ? [] : [listed(named, 'and')]),
    ...beside('For', aim ? [AIM_LABELS[aim]] : []),
  ];
  if (read.length > 0) dialogue.say('From your words', read);
  const events = wasAsked ? await askMoments(dialogue, recipe ? eventsOf(recipe) : [], false) : named;
  return { events, wasAsked, aim: aim ?? (await askAim(dialogue, likelyAim)) };
}
