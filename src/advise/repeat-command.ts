import type { Scope } from '../install/layout.ts';
import type { HookRequest } from '../install/request.ts';
import { shellWord } from '../support/shell-quote.ts';
import type { Rules } from './routes/route.ts';

function howFlags({ language, fail, observe }: HookRequest): string[] {
  return [
    ...(language ? ['--lang', language] : []),
    ...(fail ? ['--fail', fail] : []),
    ...(observe ? ['--observe'] : []),
  ];
}

/** The arguments of one `add` for recipes that can share it. */
function addArguments(requests: readonly Extract<HookRequest, { recipe: string }>[]): string[] {
  const sets = requests.flatMap(({ recipe, options = {} }) =>
    Object.entries(options).flatMap(([key, values]) =>
      values.flatMap((value) => ['--set', `${requests.length > 1 ? `${recipe}.` : ''}${key}=${value}`]),
    ),
  );
  return ['add', ...requests.map(({ recipe }) => recipe), ...sets];
}

/** One command line that writes these rules and hooks with no questions. */
export function repeatCommand(scope: Scope, requests: readonly HookRequest[], rules: readonly Rules[]): string {
  const line = (args: string[]): string => ['hookwright', ...args, '--scope', scope, '--yes'].map(shellWord).join(' ');
  const naming = ({ name }: HookRequest): string[] => (name ? ['--name', name] : []);
  const recipes = requests.filter((request) => 'recipe' in request);
  const plain = recipes.filter((request) => !request.name && howFlags(request).length === 0);
  const ruleFlags = rules.flatMap(({ behaviour, rules }) => rules.flatMap((rule) => [`--${behaviour}`, rule]));
  return [
    ...(ruleFlags.length > 0 ? [line(['new', ...ruleFlags])] : []),
    ...(plain.length > 0 ? [line(addArguments(plain))] : []),
    ...recipes
      .filter((request) => !plain.includes(request))
      .map((request) => line([...addArguments([request]), ...naming(request), ...howFlags(request)])),
    ...requests
      .filter((request) => 'spec' in request)
      .map((request) => {
        const add = line(['add', '--spec', '-', ...naming(request), ...howFlags(request)]);
        return `printf %s ${shellWord(JSON.stringify(request.spec))} | ${add}`;
      }),
  ].join(' &&\n  ');
}
