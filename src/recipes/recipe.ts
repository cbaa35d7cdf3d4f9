import type { Repository } from '../repository/read-repository.ts';
import type { Spec } from '../spec/schema.ts';

/** The groups of the catalogue in their order, each with the usual purpose of its hooks. */
export const GROUPS = {
  Prevent: 'enforce',
  Assist: 'assist',
  Gate: 'gate',
  Context: 'context',
  Track: 'track',
} as const;

/** One setting of a recipe. It serves `--set`, the wizard's questions and the docs. */
export interface RecipeOption {
  about: string;
  /** `list` takes several values, also separated by commas. `lines` takes several, each of which may hold commas. */
  kind: 'text' | 'list' | 'lines';
  choices?: readonly string[];
  /** An example value. Only a required option has one. */
  required?: string;
  default?: string | readonly string[] | ((repository: Repository) => string | readonly string[] | undefined);
}

type ValueOf<Option extends RecipeOption> = Option['kind'] extends 'text'
  ? (Option extends { choices: readonly (infer Choice)[] } ? Choice : string) | Absent<Option>
  : string[];
type Absent<Option> = Option extends { required: string } | { default: string } ? never : undefined;

export type RecipeOptions = Readonly<Record<string, RecipeOption>>;
export type Values<Options extends RecipeOptions> = { [Name in keyof Options]: ValueOf<Options[Name]> };

/** By default, `purpose` follows from the group, and `allow` and `timeout` from the options of those names. */
export interface RecipeSpec extends Partial<Spec> {
  rules: Spec['rules'];
  /** What the user should know about the choices that were made for them. */
  notes?: string[];
  /** In place of `cases`: those that follow the ones derived from the rules. */
  moreCases?: Spec['cases'];
}

export interface Recipe<Options extends RecipeOptions = RecipeOptions> {
  name: string;
  group: keyof typeof GROUPS;
  summary: string;
  /** When not to use it, in one sentence. */
  notFor: string;
  /** Words that people use for it, for the search. */
  keywords: string;
  options: Options;
  spec(values: Values<Options>, repository: Repository): RecipeSpec;
}

/** Types a recipe's values by its options. */
export function defineRecipe<const Options extends RecipeOptions>(recipe: Recipe<Options>): Recipe {
  return recipe as unknown as Recipe;
}
