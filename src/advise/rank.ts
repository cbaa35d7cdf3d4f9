import { hasTrait } from '../claude/contract/event-traits.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { RECIPES } from '../recipes/index.ts';
import type { Recipe } from '../recipes/recipe.ts';
import { exampleSpec } from '../recipes/resolve.ts';
import { didYouMean } from '../support/closest.ts';
import { UserError } from '../support/user-error.ts';
import { eventsNamedIn } from './event-phrases.ts';
import { impliedWords } from './implied-keywords.ts';
import { isNarrowerThan } from './options-from-description.ts';
import { ROUTES } from './routes/index.ts';
import { permissionRule, rulesIn } from './routes/permission-rule.ts';
import { type Route, type Wish, wishFrom } from './routes/route.ts';
import { searchOf } from './search.ts';

/** What a hook is for, in the user's terms, and the groups of the catalogue that serve it. */
export const AIMS = {
  prevent: ['Prevent', 'Gate'],
  recover: ['Assist', 'Gate'],
  context: ['Context'],
  track: ['Track'],
} as const satisfies Record<string, readonly Recipe['group'][]>;
export type Aim = keyof typeof AIMS;

/** What the user has said besides the description. */
export interface Hints {
  events?: readonly EventName[];
  aim?: Aim;
}

export type Match = { recipe: Recipe; route?: undefined } | { route: Route; recipe?: undefined };

export const ALL_MATCHES: readonly Match[] = [
  ...RECIPES.map((recipe) => ({ recipe })),
  ...ROUTES.map((route) => ({ route })),
];

export interface Ranking {
  /** The best first. */
  matches: Match[];
  /** Whether the first is so far ahead that it may be taken without asking. */
  isClear: boolean;
}

const DEFAULT_EVENT_BONUS = 2;
const EVENT_FACTOR = 1.4;
const AIM_FACTOR = 1.3;
/** Beside the best match, one with less than this share of its score is noise. */
const LEAST_SHARE = 0.12;
const CLEAR_LEAD = 2;
const CLEAR_SCORE = 12;

const search = searchOf([...RECIPES, ...ROUTES.map((route) => ({ ...route, summary: '' }))]);

const usualEvents = new Map<Recipe, EventName[]>();

/** The events of a recipe with its defaults. */
export function eventsOf(recipe: Recipe): EventName[] {
  const events = usualEvents.get(recipe) ?? exampleSpec(recipe).rules.map(({ at }) => at);
  usualEvents.set(recipe, events);
  return events;
}

function canRunAt(recipe: Recipe, event: EventName): boolean {
  return recipe.options.event?.choices?.includes(event) ?? eventsOf(recipe).includes(event);
}

/** The recipes for some words, the best first. */
export function searchRecipes(words: string): Recipe[] {
  const scores = search(`${words} ${impliedWords(wishFrom(words, 'project'), [])}`);
  const scoreOf = ({ name }: Recipe): number => scores.get(name) ?? 0;
  const best = Math.max(...RECIPES.map(scoreOf));
  return RECIPES.filter((recipe) => scoreOf(recipe) > best * LEAST_SHARE).toSorted((a, b) => scoreOf(b) - scoreOf(a));
}

/** The first route that applies, if any, and then the recipes and other routes by their search score. */
export function rank(wish: Wish, { events = eventsNamedIn(wish.description), aim }: Hints = {}): Ranking {
  const scores = search(`${wish.description} ${impliedWords(wish, events)}`);
  const routed = ROUTES.find((route) => route.applies(wish));
  const scoreOf = ({ recipe, route }: Match): number => {
    const found = scores.get((recipe ?? route).name) ?? 0;
    if (!recipe) return found;
    // A recipe whose default event is the one named is listed, even with no word in common.
    const isMadeForIt = events.some((event) => eventsOf(recipe).includes(event) && !hasTrait(event, 'beforeEveryCall'));
    const score = found + (isMadeForIt ? DEFAULT_EVENT_BONUS : 0);
    const fitsAim = aim !== undefined && (AIMS[aim] as readonly string[]).includes(recipe.group);
    return score * (events.some((event) => canRunAt(recipe, event)) ? EVENT_FACTOR : 1) * (fitsAim ? AIM_FACTOR : 1);
  };
  const candidates = ALL_MATCHES.filter(({ route }) => !route || route !== routed);
  const scored = candidates.map((match) => ({ match, score: scoreOf(match) })).toSorted((a, b) => b.score - a.score);
  const [best = 0, second = 0] = scored.map(({ score }) => score);
  const found = scored.filter(({ score }) => score > best * LEAST_SHARE).map(({ match }) => match);
  if (routed) return { matches: [{ route: routed }, ...found], isClear: true };
  return { matches: found, isClear: best >= CLEAR_SCORE && best >= second * CLEAR_LEAD };
}

export const MOST_SHOWN = 3;

export const nameOf = ({ recipe, route }: Match): string => (recipe ?? route).name;

/** Finds a recipe or route by name. */
export function matchNamed(name: string): Match {
  const match = ALL_MATCHES.find((each) => nameOf(each) === name);
  if (match) return match;
  const routes = ROUTES.map((route) => route.name).join(', ');
  const hint =
    didYouMean(name, ALL_MATCHES.map(nameOf)) || ` Name one from \`hookwright recipes\`, or one of ${routes}.`;
  throw new UserError(`--use: there is no recipe or route "${name}".${hint}`);
}

/** Why the user has to confirm the first match, if they do. A guess must never make Claude Code ask less. */
export function whyConfirmationIsNeeded(wish: Wish, { matches, isClear }: Ranking): string | undefined {
  const [best] = matches;
  const names = matches.slice(0, MOST_SHOWN).map(nameOf);
  if (!best)
    return `Nothing matches "${wish.description}". Choose with --use NAME, or write a spec for \`hookwright add --spec FILE\`.`;
  if (!isClear)
    return `"${wish.description}" has no clear match. The nearest: ${names.join(', ')}. Choose with --use NAME.`;
  if (best.recipe && isNarrowerThan(best.recipe, wish))
    return `No recipe keeps "${wish.description}" to those files. Write a spec for \`hookwright add --spec FILE\`.`;
  const approves =
    best.recipe?.name === 'auto-approve' || (best.route === permissionRule && rulesIn(wish).behaviour === 'allow');
  return approves
    ? `"${wish.description}" would let calls through unasked, which is never guessed. Confirm with --use ${names[0]}.`
    : undefined;
}
