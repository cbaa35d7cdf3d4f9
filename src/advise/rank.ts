import { hasTrait } from '../claude/contract/event-traits.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { RECIPES } from '../recipes/index.ts';
import type { Recipe } from '../recipes/recipe.ts';
import { exampleSpec } from '../recipes/resolve.ts';
import { ANY_REPOSITORY, type Repository } from '../repository/read-repository.ts';
import { didYouMean } from '../support/closest.ts';
import { listed } from '../support/listed.ts';
import { shellWord } from '../support/shell-quote.ts';
import { UserError } from '../support/user-error.ts';
import { eventsNamedIn } from './event-phrases.ts';
import { exampleFor } from './example-specs.ts';
import { fitOfRecipe } from './fit-of-recipe.ts';
import { READINGS } from './readings/index.ts';
import { type Fit, isWhole } from './readings/reading.ts';
import { gitHookOrCi } from './routes/git-hook-or-ci.ts';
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
  repository?: Repository;
}

export type Match = { recipe: Recipe; route?: undefined } | { route: Route; recipe?: undefined };

export const ALL_MATCHES: readonly Match[] = [
  ...RECIPES.map((recipe) => ({ recipe })),
  ...ROUTES.map((route) => ({ route })),
];

export interface Ranking {
  /** The best first. */
  matches: Match[];
  /** Whether the first covers the whole wish, and so may be taken without asking. */
  isClear: boolean;
  /** The wish's words that the first has no place for, if the wish is about its job. */
  unplaced: string[];
}

const DEFAULT_EVENT_BONUS = 2;
const EVENT_FACTOR = 1.4;
const AIM_FACTOR = 1.3;
/** Beside the best match, one with less than this share of its score is noise. */
const LEAST_SHARE = 0.12;
/** These take any command or path, so a recipe made for the job comes before them, and so does a route. */
const GENERAL = ['protect-files', 'block-commands', 'run-command'];

const search = searchOf([...RECIPES, ...ROUTES.map((route) => ({ ...route, summary: '' }))]);

const usualEvents = new Map<Recipe, EventName[]>();

/** The events of a recipe with its defaults. */
export function eventsOf(recipe: Recipe): EventName[] {
  const events = usualEvents.get(recipe) ?? [...new Set(exampleSpec(recipe).rules.map(({ at }) => at))];
  usualEvents.set(recipe, events);
  return events;
}

function canRunAt(recipe: Recipe, event: EventName): boolean {
  return recipe.options.event?.choices?.includes(event) ?? eventsOf(recipe).includes(event);
}

/** The recipes for some words, the best first: those whose job the words name, or whose own words are most of them. */
export function searchRecipes(words: string): Recipe[] {
  const wish = wishFrom(words, 'project');
  return rank(wish).matches.flatMap(({ recipe }) => {
    if (!recipe) return [];
    const fit = fitOfRecipe(recipe, wish, ANY_REPOSITORY, `${recipe.name.replaceAll('-', ' ')} ${recipe.keywords}`);
    const isNamed = fit.placed > 0 && fit.unplaced.length === 0;
    return isNamed || (fit.isAbout && fit.placed >= 2 * fit.unplaced.length) ? recipe : [];
  });
}

/** The recipes that cover the whole wish, the best first. */
export function recipesCovering(wish: Wish, repository: Repository): Recipe[] {
  const order = [...Object.keys(READINGS).filter((name) => !GENERAL.includes(name)), ...GENERAL];
  return order.flatMap((name) =>
    RECIPES.filter((recipe) => recipe.name === name && isWhole(fitOfRecipe(recipe, wish, repository))),
  );
}

/** What covers the whole wish, then what it is about, then whatever has words in common with it. */
export function rank(
  wish: Wish,
  { events = eventsNamedIn(wish.description), aim, repository = ANY_REPOSITORY }: Hints = {},
): Ranking {
  const scores = search(wish.description);
  const scoreOf = ({ recipe, route }: Match): number => {
    const found = scores.get((recipe ?? route).name) ?? 0;
    if (!recipe) return found;
    // A recipe whose default event is the one named is listed, even with no word in common.
    const isMadeForIt = events.some((event) => eventsOf(recipe).includes(event) && !hasTrait(event, 'beforeEveryCall'));
    const score = found + (isMadeForIt ? DEFAULT_EVENT_BONUS : 0);
    const fitsAim = aim !== undefined && (AIMS[aim] as readonly string[]).includes(recipe.group);
    return score * (events.some((event) => canRunAt(recipe, event)) ? EVENT_FACTOR : 1) * (fitsAim ? AIM_FACTOR : 1);
  };
  const fitFor = ({ recipe, route }: Match): Fit =>
    recipe
      ? fitOfRecipe(recipe, wish, repository)
      : { isAbout: route.applies(wish), unplaced: route.unplaced?.(wish) ?? [], placed: 0 };
  const all = ALL_MATCHES.map((match) => ({ match, fit: fitFor(match), score: scoreOf(match) }));
  const best = Math.max(...all.map(({ score }) => score));
  const near = all
    .filter(({ fit, score }) => fit.isAbout || score > best * LEAST_SHARE)
    .map((each) => ({
      ...each,
      score: each.score + (each.fit.isAbout ? best / (1 + each.fit.unplaced.length / 4) : 0),
    }))
    .toSorted((a, b) => b.score - a.score);

  const routes = all.filter(({ match, fit }) => match.route && isWhole(fit)).map(({ match }) => nameOf(match));
  const recipes = recipesCovering(wish, repository).map(({ name }) => name);
  const whole = [
    // The gate for people brings its mirror along.
    ...routes.filter((name) => name === gitHookOrCi.name),
    ...recipes.filter((name) => !GENERAL.includes(name)),
    ...routes,
    ...recipes,
  ].map(matchNamed);
  const [first] = near;
  return {
    matches: [...new Set([...whole, ...near.map(({ match }) => match)])],
    isClear: whole.length > 0,
    unplaced: whole.length === 0 && first?.fit.isAbout ? first.fit.unplaced : [],
  };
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

/** What to do about a wish that nothing covers. */
export function otherWays({ description }: Pick<Wish, 'description'>): string {
  const example = exampleFor(description);
  const spec = example
    ? `This spec may be it: "${example.description}" Read it, then \`hookwright add --spec ${shellWord(example.file)}\`.`
    : 'Write a spec for `hookwright add --spec FILE`.';
  return `${spec} Or let Claude write one: \`hookwright skill install\`, and ask it.`;
}

/** Why the user has to confirm the first match, if they do. A guess must never make Claude Code ask less. */
export function whyConfirmationIsNeeded(wish: Wish, { matches, isClear, unplaced }: Ranking): string | undefined {
  const [best] = matches;
  const names = matches.slice(0, MOST_SHOWN).map(nameOf);
  if (!best) return `Nothing matches "${wish.description}". ${otherWays(wish)} --use NAME chooses a recipe.`;
  if (!isClear) {
    const gap =
      unplaced.length > 0 ? `: ${names[0]} has no place for ${listed(unplaced.map((word) => `"${word}"`))}` : '';
    return `"${wish.description}" has no clear match${gap}. ${otherWays(wish)} The nearest: ${names.join(', ')}. Take one anyway with --use NAME.`;
  }
  const approves =
    best.recipe?.name === 'auto-approve' || (best.route === permissionRule && rulesIn(wish).behaviour === 'allow');
  return approves
    ? `"${wish.description}" would let calls through unasked, which is never guessed. Confirm with --use ${names[0]}.`
    : undefined;
}
