import { ANY_REPOSITORY, type Repository } from '../repository/read-repository.ts';
import { checkSpec } from '../spec/check.ts';
import { deriveCases, isExempt } from '../spec/derive/cases.ts';
import type { Spec } from '../spec/schema.ts';
import { didYouMean } from '../support/closest.ts';
import { UserError } from '../support/user-error.ts';
import { findRecipe } from './index.ts';
import { GROUPS, type Recipe, type RecipeOption } from './recipe.ts';
import { positiveNumber } from './shared.ts';

/** Option values as `--set` gives them and as install records keep them. */
export type GivenOptions = Record<string, string[]>;

export interface Resolved {
  spec: Spec;
  /** Every option that has a value. Resolving these again gives the same values. */
  options: GivenOptions;
  /** The names of those that took their default. */
  defaulted: string[];
  /** What the user should know about the choices that were made for them. */
  notes: string[];
}

/** A comma inside braces belongs to a glob such as `*.{ts,js}`. */
const SEPARATOR = /,(?![^{}]*\})/;

function jsonList(text: string): string[] | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return Array.isArray(value) && value.every((item) => typeof item === 'string') ? value : undefined;
  } catch {
    return undefined;
  }
}

function itemsOf({ kind }: RecipeOption, texts: readonly string[]): string[] {
  const split = (text: string): string[] =>
    jsonList(text) ?? (kind === 'list' ? text.split(SEPARATOR).map((item) => item.trim()) : [text]);
  return (kind === 'text' ? texts.slice(-1) : texts.flatMap(split)).filter((item) => item.trim() !== '');
}

/** The items as an install record stores them, so that `itemsOf` gives the same items back. */
function stored(option: RecipeOption, items: string[]): string[] {
  const survives = JSON.stringify(itemsOf(option, items)) === JSON.stringify(items);
  return items.length === 0 ? [''] : survives ? items : [JSON.stringify(items)];
}

function checkItems(recipe: Recipe, name: string, option: RecipeOption, items: readonly string[]): void {
  if (option.required !== undefined && items.length === 0)
    throw new UserError(`${recipe.name} needs --set ${name}=…, such as --set '${name}=${option.required}'.`);
  const { choices } = option;
  const wrong = choices && items.find((item) => !choices.includes(item));
  if (wrong) {
    const hint = didYouMean(wrong, choices) || ` Choose from ${choices.join(', ')}.`;
    throw new UserError(`${recipe.name}: ${name} cannot be "${wrong}".${hint}`);
  }
}

function checkNames(recipe: Recipe, given: GivenOptions): void {
  const known = Object.keys(recipe.options);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new UserError(
    `${recipe.name} has no option "${unknown}".${didYouMean(unknown, known) || ` It has ${known.join(', ')}.`}`,
  );
}

/** Fills in a recipe's options and gives its checked spec. */
export function resolveRecipe(name: string, given: GivenOptions, repository: Repository): Resolved {
  const recipe = findRecipe(name);
  checkNames(recipe, given);
  const options: GivenOptions = {};
  const defaulted: string[] = [];
  const values: Record<string, string | string[] | undefined> = {};
  for (const [key, option] of Object.entries(recipe.options)) {
    const chosen = given[key] && itemsOf(option, given[key]);
    // An empty list is a choice, but an empty text asks for the default.
    const isGiven = chosen !== undefined && (chosen.length > 0 || option.kind !== 'text');
    const fallback = typeof option.default === 'function' ? option.default(repository) : option.default;
    const items = isGiven ? chosen : [fallback ?? []].flat();
    checkItems(recipe, key, option, items);
    if (isGiven || items.length > 0) options[key] = stored(option, items);
    if (!isGiven && items.length > 0) defaulted.push(key);
    values[key] = option.kind === 'text' ? items[0] : items;
  }
  const { notes = [], moreCases, ...draft } = recipe.spec(values as never, repository);
  if (draft.rules.length === 0) throw new UserError(`${name} has nothing left to do. Give an option a value.`);
  const [allow, timeout] = [values.allow as string[], positiveNumber('timeout', values.timeout as string)];
  const spec: Spec = { name, description: recipe.summary, purpose: GROUPS[recipe.group], allow, timeout, ...draft };
  if (moreCases) spec.cases = [...deriveCases(spec), ...moreCases];
  checkSpec(spec);
  return { spec: { ...spec, cases: spec.cases?.filter((each) => !isExempt(spec, each)) }, options, defaulted, notes };
}

/** A recipe's spec with its defaults, and its example for each required option. */
export function exampleSpec({ name, options }: Recipe): Spec {
  const required = Object.entries(options).flatMap(([key, option]) =>
    option.required ? [[key, [option.required]]] : [],
  );
  return resolveRecipe(name, Object.fromEntries(required), ANY_REPOSITORY).spec;
}
