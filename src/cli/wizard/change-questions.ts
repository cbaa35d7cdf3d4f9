// What a user can change about a hook before it is written.
import type { HookRequest, PreparedHook } from '../../install/request.ts';
import { findRecipe } from '../../recipes/index.ts';
import { languagesFor } from '../../spec/languages/index.ts';
import { LANGUAGE_NAMES } from '../../spec/languages/language.ts';
import type { Choice, Dialogue } from './dialogue.ts';
import { askOption } from './option-question.ts';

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
      choices: (hook ? languagesFor(hook.spec) : LANGUAGE_NAMES).map((value) => ({ value, label: value })),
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
