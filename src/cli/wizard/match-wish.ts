// From one description to its candidates.

import { givenValues } from '../../advise/command-lines.ts';
import { optionsLacking, optionsSaid, optionsToAsk } from '../../advise/options-from-description.ts';
import {
  ALL_MATCHES,
  type Hints,
  type Match,
  MOST_SHOWN,
  nameOf,
  otherWays,
  rank,
  recipesCovering,
  whyConfirmationIsNeeded,
} from '../../advise/rank.ts';
import { type Wish, wishFrom } from '../../advise/routes/route.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import type { RecipeOptions } from '../../install/request.ts';
import type { Recipe } from '../../recipes/recipe.ts';
import { askOption } from './change-questions.ts';
import { BACK, type Candidate, type Conversation, type Settled } from './conversation.ts';
import type { Choice, Dialogue } from './dialogue.ts';
import { askHints } from './opening-questions.ts';
import { reviewEach } from './review.ts';
import { settleRoute } from './route-questions.ts';
import { settleSpec } from './spec-questions.ts';

async function optionsFor(
  conversation: Conversation,
  wish: Wish,
  recipe: Recipe,
  events: readonly EventName[],
  event?: EventName,
): Promise<RecipeOptions> {
  const { dialogue, repository } = conversation;
  const context = { ...wish, events: event ? [event] : events, repository };
  const said = Object.entries(optionsSaid(recipe, context));
  const options: RecipeOptions = {
    ...(event && { event: [event] }),
    ...Object.fromEntries(said.map(([key, items]) => [key, givenValues(recipe.name, key, items)])),
  };
  for (const key of new Set([...optionsToAsk(recipe, repository), ...optionsLacking(recipe, context)])) {
    if (options[key] || (key === 'advice' && !options.pattern)) continue;
    const values = await askOption(dialogue, recipe, key);
    if (values.join('') !== '') options[key] = values;
  }
  return options;
}

/** A recipe whose event is an option gives one hook for each moment. */
async function settleRecipe(
  conversation: Conversation,
  wish: Wish,
  recipe: Recipe,
  events: readonly EventName[],
): Promise<Settled> {
  const possible = events.filter((event) => recipe.options.event?.choices?.includes(event));
  return reviewEach(conversation, wish.description, possible.length > 0 ? possible : [undefined], async (event) => ({
    request: { recipe: recipe.name, options: await optionsFor(conversation, wish, recipe, events, event) },
    wanted: event ? [event] : events,
  }));
}

const choiceOf = (match: Match): Choice<Match> =>
  match.recipe
    ? { value: match, label: match.recipe.name, detail: match.recipe.summary }
    : { value: match, label: `${match.route.label}, not a hook`, detail: match.route.reason };

async function askMatch(dialogue: Dialogue, wish: Wish, hints: Hints): Promise<Match | 'questions' | 'drop'> {
  const ranking = rank(wish, hints);
  const shown = ranking.matches.slice(0, MOST_SHOWN);
  const [best] = shown;
  if (dialogue.isLive && best && ranking.unplaced.length > 0)
    dialogue.warn(`${nameOf(best)} has no place for: ${ranking.unplaced.join(', ')}. ${otherWays(wish)}`);
  const answer = await dialogue.choose<Match | 'all' | 'questions' | 'drop'>({
    message: best ? 'These come nearest. Which is it?' : 'No recipe matches those words. What now?',
    choices: [
      ...shown.map(choiceOf),
      { value: 'questions', label: 'Build my own, by questions' },
      { value: 'all', label: 'Search the whole catalogue…' },
      { value: 'drop', label: 'Drop this wish' },
    ],
    initial: !best || ranking.unplaced.length > 0 ? 'questions' : best,
    needs: whyConfirmationIsNeeded(wish, ranking),
    taken: best && `${nameOf(best)}, the best match for "${wish.description}". --use NAME chooses another.`,
  });
  if (answer !== 'all') return answer;
  return dialogue.choose({
    message: 'Which one?',
    choices: ALL_MATCHES.map(choiceOf).map(({ detail, ...choice }) => ({ ...choice, hint: detail })),
    initial: ALL_MATCHES[0] as Match,
    searchable: true,
  });
}

/** Beside a git hook or CI step, offers a hook that runs the same check, so that Claude hears of a failure sooner. */
async function complementOf(conversation: Conversation, wish: Wish, gate: string): Promise<Candidate[]> {
  const { repository } = conversation;
  const [mirror] = recipesCovering(wish, repository);
  const recipes = rank(wish, { repository }).matches.flatMap(({ recipe }) =>
    recipe && recipe.group !== 'Track' && recipe.group !== 'Context' ? recipe : [],
  );
  const recipe = await conversation.dialogue.choose({
    message: `Keep a hook as its complement, so that Claude hears of it first?`,
    choices: [
      ...recipes.slice(0, MOST_SHOWN).map((each) => ({ value: each, label: each.name, detail: each.summary })),
      { value: undefined, label: 'No hook' },
    ],
    initial: conversation.dialogue.isLive ? recipes[0] : mirror,
    taken: mirror
      ? `${mirror.name}, as the mirror of ${gate}.`
      : recipes[0] && `No hook beside ${gate}. For one, try --use ${recipes[0].name}.`,
  });
  if (!recipe) return [];
  const settled = await settleRecipe(conversation, wish, recipe, []);
  if (settled === BACK) return complementOf(conversation, wish, gate);
  return settled.map((each) => ({ ...each, reason: `It mirrors ${gate}, and tells Claude sooner.` }));
}

async function settleMatch(
  conversation: Conversation,
  wish: Wish,
  { recipe, route }: Match,
  events: EventName[],
): Promise<Settled> {
  if (recipe) return settleRecipe(conversation, wish, recipe, events);
  const settled = await settleRoute(conversation, wish, route);
  const gate = settled !== BACK && route.name === 'git-hook-or-ci' && settled[0]?.destination?.file;
  return gate ? [...settled, ...(await complementOf(conversation, wish, gate))] : settled;
}

export async function candidatesFor(
  conversation: Conversation,
  description: string,
  chosen?: Match,
): Promise<Candidate[]> {
  const { dialogue, layout, repository } = conversation;
  const wish = wishFrom(description, layout.scope);
  const hints = await askHints(dialogue, wish, chosen);
  for (let given = chosen; ; given = undefined) {
    const match = given ?? (await askMatch(dialogue, wish, { ...hints, repository }));
    if (match === 'drop') return [];
    const settled = await (match === 'questions'
      ? settleSpec(conversation, wish, hints)
      : settleMatch(conversation, wish, match, hints.events));
    if (settled !== BACK) return settled;
  }
}
