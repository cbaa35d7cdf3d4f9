import { languagesFor } from '../spec/languages/index.ts';
import type { LanguageName } from '../spec/languages/language.ts';
import type { Purpose } from '../spec/schema.ts';
import type { Recipe, RecipeOption } from './recipe.ts';
import { exampleSpec } from './resolve.ts';

/** A recipe as plain data, for `recipes --json` and the reference pages. */
export interface RecipeSheet extends Pick<Recipe, 'name' | 'group' | 'summary' | 'notFor'> {
  purpose: Purpose;
  events: string[];
  /** A recipe without a script fits every language. */
  languages: LanguageName[];
  options: (Pick<RecipeOption, 'about' | 'kind' | 'choices'> & {
    name: string;
    required: boolean;
    example?: string;
    default?: string | readonly string[];
  })[];
}

export function sheetOf(recipe: Recipe): RecipeSheet {
  const { name, group, summary, notFor } = recipe;
  const spec = exampleSpec(recipe);
  return {
    name,
    group,
    summary,
    notFor,
    purpose: spec.purpose,
    events: [...new Set(spec.rules.map(({ at }) => at))],
    languages: languagesFor(spec),
    options: Object.entries(recipe.options).map(([key, { about, kind, choices, required, default: fallback }]) => ({
      name: key,
      about,
      kind,
      choices,
      required: required !== undefined,
      example: required,
      default: typeof fallback === 'function' ? undefined : fallback,
    })),
  };
}
