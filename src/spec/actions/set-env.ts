import * as v from 'valibot';
import { EVENTS } from '../../claude/contract/events.ts';
import { listed } from '../../support/listed.ts';
import { about } from '../../support/schema.ts';
import type { ScriptAction } from '../definition.ts';
import { text } from '../value-schemas.ts';

const variableName = v.pipe(v.string(), v.regex(/^[A-Za-z_]\w*$/, 'must be a variable name.'));
const schema = v.strictObject({
  variables: v.optional(v.record(variableName, v.string())),
  path: about(v.array(text), 'Folders of the project to put on PATH, where they exist.'),
});
type Argument = v.InferOutput<typeof schema>;

const namesIn = ({ variables = {}, path }: Argument): string[] => [
  ...Object.keys(variables),
  ...(path?.length ? ['PATH'] : []),
];

export const setEnv: ScriptAction<Argument> = {
  schema,
  about: "Set variables for Claude's later shell commands.",
  words: (argument) => `set ${listed(namesIn(argument), 'and')} for later commands`,
  worksAt: (event) => EVENTS[event].envFile === true,
  secretAdvice: 'export the variable in your shell',
  example: (argument) => ({
    given: { files: Object.fromEntries((argument.path ?? []).map((folder) => [`${folder}/program`, ''])) },
    expect: { envFile: namesIn(argument).map((name) => `export ${name}=`) },
  }),
  nodeFunction: { name: 'setEnv', module: 'actions/set-env.ts' },
  node: (argument, { call, literal }) => `return ${call('place', literal(argument))};`,
  python: ({ variables = {}, path = [] }, { call, literal }) =>
    `return ${call('set_env', 'place', literal(variables), `path=${literal(path)}`)}`,
  bash: ({ variables = {}, path }, { call }) => [
    ...Object.entries(variables).map((pair) => call('set_env', ...pair)),
    ...(path?.length ? [call('add_to_path', ...path)] : []),
    'pass',
  ],
};
