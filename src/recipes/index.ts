import { didYouMean } from '../support/closest.ts';
import { UserError } from '../support/user-error.ts';
import * as catalogue from './catalogue/index.ts';
import { GROUPS, type Recipe } from './recipe.ts';

const place = ({ group }: Recipe): number => Object.keys(GROUPS).indexOf(group);

/** By group, and then by name. */
export const RECIPES: readonly Recipe[] = Object.values(catalogue).toSorted(
  (a, b) => place(a) - place(b) || a.name.localeCompare(b.name),
);

export function findRecipe(name: string): Recipe {
  const recipe = RECIPES.find((each) => each.name === name);
  if (recipe) return recipe;
  const names = RECIPES.map((each) => each.name);
  throw new UserError(`There is no recipe "${name}".${didYouMean(name, names)} See them all with: hookwright recipes`);
}
