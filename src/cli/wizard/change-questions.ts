// What a user can change about a hook before it is written.
import type { HookRequest, PreparedHook } from '../../install/request.ts';
import { findRecipe } from '../../recipes/index.ts';
import type { Recipe, RecipeOption } from '../../recipes/recipe.ts';
import { languagesFor } from '../../spec/languages/index.ts';
import { LANGUAGE_NAMES } from '../../spec/languages/language.ts';
import type { Choice, Dialogue } from './dialogue.ts';

type Change = () => Promise<HookRequest>;

function ownChanges(dialogue: Dialogue, request: HookRequest, hook?: PreparedHook): Choice<Change>[] {
  if ('spec' in request) {
    const check = (text: string): string | undefined => (Number(text) >= 1 ? undefined : 'Give a number of seconds.');
    const value: Change = async () => {
      const seconds = await dialogue.text({
        message: 'How many seconds may it take?',
        initial: '',
        required: true,
        check,
      });
      return { ...request, spec: { ...request.spec, timeout: Number(seconds) } };
    };
    return [{ label: 'Its timeout', value }];
  }
  const recipe = findRecipe(request.recipe);
  return Object.entries(recipe.options).map(([key, { about }]) => ({
    label: key,
    hint: about,
    async value() {
      const values = await askOption(dialogue, recipe, key, hook?.options[key] ?? request.options?.[key]);
      return { ...request, options: { ...request.options, [key]: values } };
    },
  }));
}

/** `hook` is absent while the request cannot be built. */
export async function askChange(dialogue: Dialogue, request: HookRequest, hook?: PreparedHook): Promise<HookRequest> {
  const name: Change = async () => ({
    ...request,
    name: await dialogue.text({ message: 'Its name?', initial: hook?.spec.name ?? '', required: true }),
  });
  const language: Change = async () => ({
    ...request,
    language: await dialogue.choose({
      message: 'In which language?',
      choices: (hook ? [...languagesFor(hook.spec), 'ts' as const] : LANGUAGE_NAMES).map((value) => ({
        value,
        label: value === 'ts' ? 'TypeScript (everyone needs Node 22.18 or later, or Bun)' : value,
      })),
      initial: hook?.language ?? 'node',
    }),
  });
  const strictness: Change = async () => {
    const answer = await dialogue.choose({
      message: 'How strict should it be?',
      choices: [
        { value: 'usual', label: 'As its purpose suggests' },
        { value: 'closed', label: 'Fail closed', hint: 'its own error blocks the action' },
        { value: 'open', label: 'Fail open', hint: 'its own error lets the action through' },
        { value: 'observe', label: 'Only observe', hint: 'log what it would have done' },
      ] as const,
      initial: request.observe ? 'observe' : (request.fail ?? 'usual'),
    });
    return {
      ...request,
      observe: answer === 'observe',
      fail: answer === 'open' || answer === 'closed' ? answer : undefined,
    };
  };
  const choices = [
    ...ownChanges(dialogue, request, hook),
    { label: 'How strict it is', value: strictness },
    { label: 'Its language', value: language },
    { label: 'Its name', value: name },
  ];
  return (await dialogue.choose({ message: 'Change what?', choices, initial: choices[0]?.value ?? name }))();
}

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
