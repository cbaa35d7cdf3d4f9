import { UserError } from '../../support/user-error.ts';
import { defineRecipe } from '../recipe.ts';

function pairOf(text: string): [string, string] {
  const [, name, value = ''] = text.match(/^([A-Za-z_]\w*)=(.*)$/s) ?? [];
  if (!name)
    throw new UserError('session-env: write each variable as NAME=value, as in --set variables=NODE_ENV=test.');
  return [name, value];
}

export const sessionEnv = defineRecipe({
  name: 'session-env',
  group: 'Context',
  summary: "Set variables for Claude's shell commands, and put the project's own programs on PATH.",
  notFor: 'Secrets, except in the local or user scope; and fixed values fit the `env` setting too.',
  keywords:
    'environment env variables vars export path activate virtualenv venv nvm direnv node_modules bin CLAUDE_ENV_FILE',
  options: {
    variables: { kind: 'lines', about: 'NAME=value; repeat the option for more.' },
    path: {
      kind: 'list',
      about: 'Folders of the project to put first on PATH, where they exist.',
      default: ['node_modules/.bin', '.venv/bin'],
    },
  },
  spec: ({ variables, path }) => ({
    tryIt: 'Start a new session, and ask Claude to run `printenv PATH`.',
    rules:
      variables.length + path.length > 0
        ? [{ at: 'SessionStart', do: { setEnv: { variables: Object.fromEntries(variables.map(pairOf)), path } } }]
        : [],
  }),
});
