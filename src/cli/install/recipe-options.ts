import type { RecipeOptions } from '../../install/request.ts';
import { findRecipe } from '../../recipes/index.ts';
import { UserError } from '../../support/user-error.ts';
import { type Assignment, groupAssignments } from './flags.ts';

/** The recipe that a `--set` is meant for, and its key there. */
function addressee(key: string, recipes: readonly string[]): [recipe: string, key: string] {
  const named = recipes.find((recipe) => key.startsWith(`${recipe}.`));
  if (named) return [named, key.slice(named.length + 1)];
  const having = recipes.filter((recipe) => recipes.length === 1 || Object.hasOwn(findRecipe(recipe).options, key));
  const [first, second] = having;
  if (first === undefined)
    throw new UserError(
      `None of these recipes has the option ${key}. \`hookwright recipes NAME\` lists a recipe's options.`,
    );
  if (second !== undefined)
    throw new UserError(`${having.join(' and ')} each have the option ${key}. Say which: --set ${first}.${key}=VALUE`);
  return [first, key];
}

/** Shares out the `--set` flags among the recipes of one command. */
export function optionsByRecipe(
  recipes: readonly string[],
  assignments: readonly Assignment[],
): { recipe: string; options: RecipeOptions }[] {
  const addressed = assignments.map(([key, value]) => [...addressee(key, recipes), value] as const);
  return recipes.map((recipe) => ({
    recipe,
    options: groupAssignments(addressed.filter(([to]) => to === recipe).map(([, key, value]) => [key, value])),
  }));
}
