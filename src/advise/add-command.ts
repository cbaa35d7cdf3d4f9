import { findRecipe } from '../recipes/index.ts';
import { shellWord } from '../support/shell-quote.ts';

export interface RecipeChoice {
  recipe: string;
  name?: string;
  options?: Readonly<Record<string, string | readonly string[]>>;
}

/** The values of `--set` that give an option these items: one, joined by commas, where that reads back the same. */
export function givenValues(recipe: string, key: string, value: string | readonly string[]): string[] {
  if (typeof value === 'string') return [value];
  if (findRecipe(recipe).options[key]?.kind !== 'list') return [...value];
  return [
    value.some((item) => item.replace(/\{[^{}]*\}/g, '').includes(',')) ? JSON.stringify(value) : value.join(','),
  ];
}

/** The command line that installs a recipe with these options. */
export function addCommand(
  { recipe, name = recipe, options = {} }: RecipeChoice,
  flags: readonly string[] = [],
): string {
  const sets = Object.entries(options).flatMap(([key, value]) =>
    givenValues(recipe, key, value).flatMap((each) => ['--set', `${key}=${each}`]),
  );
  return ['hookwright', 'add', recipe, ...(name === recipe ? [] : ['--name', name]), ...sets, ...flags]
    .map(shellWord)
    .join(' ');
}
