import { givenValues } from '../../advise/command-lines.ts';
import { optionsSaid, optionsToAsk } from '../../advise/options-from-description.ts';
import type { Wish } from '../../advise/routes/route.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import type { RecipeOptions } from '../../install/request.ts';
import type { Recipe } from '../../recipes/recipe.ts';
import type { Conversation, Settled } from './conversation.ts';
import { askOption } from './option-question.ts';
import { reviewEach } from './review.ts';

async function optionsFor(
  conversation: Conversation,
  wish: Wish,
  recipe: Recipe,
  events: readonly EventName[],
  event?: EventName,
): Promise<RecipeOptions> {
  const { dialogue, repository } = conversation;
  const said = Object.entries(optionsSaid(recipe, { ...wish, events: event ? [event] : events, repository }));
  const options: RecipeOptions = {
    ...(event && { event: [event] }),
    ...Object.fromEntries(said.map(([key, items]) => [key, givenValues(recipe.name, key, items)])),
  };
  for (const key of optionsToAsk(recipe, repository)) {
    if (options[key] || (key === 'advice' && !options.pattern)) continue;
    const values = await askOption(dialogue, recipe, key);
    if (values.join('') !== '') options[key] = values;
  }
  return options;
}

/** A recipe whose event is an option gives one hook for each moment. */
export async function settleRecipe(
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
