// Writes the command lines that install what was suggested or chosen.
import type { Scope } from '../install/layout.ts';
import type { HookRequest } from '../install/request.ts';
import { findRecipe } from '../recipes/index.ts';
import { shellWord } from '../support/shell-quote.ts';
import type { Rules } from './routes/route.ts';

type RecipeRequest = Extract<HookRequest, { recipe: string }>;

/** The values of `--set` that give an option these items: one, joined by commas, where that reads back the same. */
export function givenValues(recipe: string, key: string, value: string | readonly string[]): string[] {
  if (typeof value === 'string') return [value];
  if (findRecipe(recipe).options[key]?.kind !== 'list') return [...value];
  return [
    value.some((item) => item.replace(/\{[^{}]*\}/g, '').includes(',')) ? JSON.stringify(value) : value.join(','),
  ];
}

/** The request for a recipe with these options, under its own name unless it has another. */
export function recipeRequest(recipe: string, name: string, values: Record<string, string | string[]>): RecipeRequest {
  const options = Object.entries(values).map(([key, value]) => [key, givenValues(recipe, key, value)]);
  return { recipe, options: Object.fromEntries(options), ...(name !== recipe && { name }) };
}

const commandLine = (args: string[]): string => ['hookwright', ...args].map(shellWord).join(' ');
const naming = ({ name }: HookRequest): string[] => (name ? ['--name', name] : []);

function buildFlags({ language, fail, observe }: HookRequest): string[] {
  return [
    ...(language ? ['--lang', language] : []),
    ...(fail ? ['--fail', fail] : []),
    ...(observe ? ['--observe'] : []),
  ];
}

/** The arguments of one `add` for recipes that can share it. */
function addArguments(requests: readonly RecipeRequest[]): string[] {
  const sets = requests.flatMap(({ recipe, options = {} }) =>
    Object.entries(options).flatMap(([key, values]) =>
      values.flatMap((value) => ['--set', `${requests.length > 1 ? `${recipe}.` : ''}${key}=${value}`]),
    ),
  );
  return ['add', ...requests.map(({ recipe }) => recipe), ...sets];
}

export function addCommand(request: RecipeRequest): string {
  return commandLine(addArguments([request]).toSpliced(2, 0, ...naming(request)));
}

/** One command line that writes these rules and hooks with no questions. */
export function repeatCommand(scope: Scope, requests: readonly HookRequest[], rules: readonly Rules[]): string {
  const line = (args: string[]): string => commandLine([...args, '--scope', scope, '--yes']);
  const recipes = requests.filter((request) => 'recipe' in request);
  const plain = recipes.filter((request) => !request.name && buildFlags(request).length === 0);
  const ruleFlags = rules.flatMap(({ behaviour, rules }) => rules.flatMap((rule) => [`--${behaviour}`, rule]));
  return [
    ...(ruleFlags.length > 0 ? [line(['new', ...ruleFlags])] : []),
    ...(plain.length > 0 ? [line(addArguments(plain))] : []),
    ...recipes
      .filter((request) => !plain.includes(request))
      .map((request) => line([...addArguments([request]), ...naming(request), ...buildFlags(request)])),
    ...requests
      .filter((request) => 'spec' in request)
      .map((request) => {
        const add = line(['add', '--spec', '-', ...naming(request), ...buildFlags(request)]);
        return `printf %s ${shellWord(JSON.stringify(request.spec))} | ${add}`;
      }),
  ].join(' &&\n  ');
}
