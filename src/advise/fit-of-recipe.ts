import type { Recipe } from '../recipes/recipe.ts';
import type { Repository } from '../repository/read-repository.ts';
import { LANGUAGE_NAMES } from './commands-from-description.ts';
import { eventsNamedIn, MOMENTS } from './event-phrases.ts';
import { optionsLacking, optionsSaid } from './options-from-description.ts';
import { READINGS } from './readings/index.ts';
import { type Fit, fitOf } from './readings/reading.ts';
import type { Wish } from './routes/route.ts';
import type { Vocabulary } from './terms.ts';

/** How the best of a recipe's readings fits a wish, with the options that the wish gives it. */
export function fitOfRecipe(recipe: Recipe, wish: Wish, repository: Repository, more: Vocabulary = ''): Fit {
  const events = eventsNamedIn(wish.description);
  const said = { ...wish, events, repository };
  const moments = MOMENTS.filter(
    ({ event }) => events.includes(event) && recipe.options.event?.choices?.includes(event),
  );
  const options = optionsSaid(recipe, said);
  if (moments.length > 0) options.event = moments.map(({ event }) => event);
  const extra = [
    more,
    ...moments.map(({ words }) => words),
    options.command && options.files ? LANGUAGE_NAMES : '',
    /^(ntfy|slack|discord)$/.test(String(options.method)) ? 'phone mobile' : '',
  ].join(' ');
  const lacking = optionsLacking(recipe, said).map((key) => `its ${key}, which was not found`);
  const fits = (READINGS[recipe.name] ?? [{ needs: [recipe.name.replaceAll('-', '_')] }])
    .map((reading) => fitOf(wish.description, reading, options, extra))
    .toSorted((a, b) => Number(b.isAbout) - Number(a.isAbout) || a.unplaced.length - b.unplaced.length);
  const best = fits[0] as Fit;
  return { ...best, unplaced: [...best.unplaced, ...lacking] };
}
