import type { Recipe, RecipeOption } from '../../recipes/recipe.ts';
import type { Dialogue } from './dialogue.ts';

const LONG_LIST = 10;

/** Asks for one option of a recipe, and gives its values as `--set` takes them. */
export async function askOption(
  dialogue: Dialogue,
  recipe: Recipe,
  key: string,
  current: readonly string[] = [],
): Promise<string[]> {
  const { about, kind, choices, required } = recipe.options[key] as RecipeOption;
  const message = `${key}: ${about}`;
  const needs =
    required &&
    `${recipe.name} needs its ${key}. Give it with: hookwright add ${recipe.name} --set '${key}=${required}'`;
  if (choices) {
    const question = {
      message,
      needs,
      choices: choices.map((value) => ({ value, label: value })),
      searchable: choices.length > LONG_LIST,
    };
    if (kind === 'text')
      return [await dialogue.choose({ ...question, initial: current[0] ?? required ?? choices[0] ?? '' })];
    const initial = current.flatMap((each) => each.split(',')).filter(Boolean);
    return [(await dialogue.chooseSome({ ...question, initial })).join(',')];
  }
  const ask = (initial: string, hint: string = ''): Promise<string> =>
    dialogue.text({ message: message + hint, initial, example: required, required: Boolean(required), needs });
  if (kind !== 'lines') return [await ask(current.join(', '), kind === 'list' ? ' Put commas between them.' : '')];
  const lines: string[] = [];
  for (let line = await ask(current[0] ?? ''); line; line = await ask(current[lines.length] ?? '', ' Empty goes on.'))
    lines.push(line);
  return lines.length > 0 ? lines : [''];
}
