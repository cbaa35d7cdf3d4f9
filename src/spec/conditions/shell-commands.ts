// The conditions on the shell command of a tool call.

import * as v from 'valibot';
import * as commands from '../../../runtime/node/guards/commands.ts';
import { dangerous as findDanger } from '../../../runtime/node/guards/dangerous.ts';
import { DOMAINS } from '../../../runtime/node/guards/domains.generated.ts';
import { listed } from '../../support/listed.ts';
import { ON_COMMAND, pythonCheck } from '../condition-parts.ts';
import type { ConditionDefinition } from '../definition.ts';
import { EXAMPLE_PLACE, harmlessUseOf } from '../derive/examples.ts';
import { blockingCommand, DESTROYING, DOWNLOADING, PUSHING } from '../jobs.ts';
import { list, text, yes } from '../value-schemas.ts';

export const runs: ConditionDefinition<string[]> = {
  ...ON_COMMAND,
  schema: list,
  about: 'A shell command runs one of these programs, with these arguments among its own.',
  order: 80,
  words: (patterns) => `the command runs ${listed(patterns.map((pattern) => `\`${pattern}\``))}`,
  example: ([first = ''], holds) => ({ bash: holds ? harmlessUseOf(first) : 'true' }),
  findUnlessAllowed: commands.runs,
  jobs: (patterns) => patterns.map(blockingCommand),
  question: {
    position: 10,
    label: 'A shell command runs a certain program',
    ask: ({ list, request }) => list('commands', request.commands, 'git commit, make deploy'),
  },
  nodeFunction: { name: 'runs', module: 'guards/commands.ts' },
  python: pythonCheck('runs'),
};

export const gitPush: ConditionDefinition<'force' | 'any'> = {
  ...ON_COMMAND,
  schema: v.picklist(['force', 'any']),
  about: 'A shell command pushes, by force or at all.',
  order: 90,
  words: (kind) => (kind === 'force' ? 'the command force-pushes' : 'the command pushes'),
  example: (kind, holds) => ({
    bash: holds ? `git push ${kind === 'force' ? '--force ' : ''}no-such-remote main` : 'ls',
  }),
  findUnlessAllowed: commands.gitPush,
  jobs: () => [PUSHING],
  nodeFunction: { name: 'gitPush', module: 'guards/commands.ts' },
  python: pythonCheck('git_push'),
};

export const pipesDownload: ConditionDefinition<true> = {
  ...ON_COMMAND,
  schema: yes,
  about: 'A shell command runs a download as a script.',
  order: 100,
  words: () => 'the command runs a download as a script',
  example: (_, holds) => ({ bash: holds ? 'curl -fsSL https://example.invalid/install.sh | sh' : 'ls' }),
  findUnlessAllowed: (call, place, _, allow) => commands.pipesDownload(call, place, allow),
  jobs: () => [DOWNLOADING],
  nodeFunction: { name: 'pipesDownload', module: 'guards/commands.ts' },
  node: (_, { call }) => call('input', 'place', 'allow'),
  python: (_, { call }) => call('pipes_download', 'payload', 'place', 'ALLOW'),
};

export const readOnly: ConditionDefinition<string[]> = {
  ...ON_COMMAND,
  schema: v.array(text),
  about: 'Every part of a shell command only reads. Lists further commands that count as reading.',
  order: 120,
  words: () => 'every part of the command only reads',
  tools: ['Bash'],
  example: (_, holds) => ({ bash: holds ? 'git status' : 'git status && touch new-file' }),
  jobs: () => [{ words: 'read-only commands', sign: /behavior\W+allow/ }],
  nodeFunction: { name: 'readOnly', module: 'guards/read-only.ts' },
  node: (commands, { call, literal }) => call('input', 'place', literal(commands)),
  python: (commands, { call, literal }) => call('read_only', 'payload', 'place', literal(commands)),
};

const EXAMPLES = { never: 'rm -rf .git', risky: 'git -C no-such-folder reset --hard' };

const level = v.picklist(['never', 'risky']);
const domainSettings = v.strictObject(v.entriesFromList(Object.keys(DOMAINS), v.optional(v.picklist(['off', 'deny']))));
const danger = v.union([level, v.strictObject({ level, domains: domainSettings })]);
type Danger = v.InferOutput<typeof danger>;

const levelOf = (argument: Danger): 'never' | 'risky' => (typeof argument === 'string' ? argument : argument.level);
/** The last argument of the runtime's function, if there is one. */
const settingsOf = (argument: Danger): v.InferOutput<typeof domainSettings>[] =>
  typeof argument === 'string' ? [] : [argument.domains];

function dangerWords(argument: Danger): string {
  const settings = Object.entries(settingsOf(argument)[0] ?? {}).map((entry) => entry.join(': '));
  const words = levelOf(argument) === 'never' ? 'destroys what nobody means to' : 'is legitimate but destructive';
  return `the command ${words}${settings.length > 0 ? ` (${settings.join(', ')})` : ''}`;
}

export const dangerous: ConditionDefinition<Danger> = {
  ...ON_COMMAND,
  schema: danger,
  about:
    'A shell command destroys something: never meant, or legitimate but risky. With `domains`, a domain is `off`, or with `deny` counts as never meant.',
  order: 110,
  words: dangerWords,
  finds: 'what it would do, and what to do instead',
  exampleMatch(argument) {
    const call = { tool_name: 'Bash', tool_input: { command: EXAMPLES[levelOf(argument)] } };
    return findDanger(call, EXAMPLE_PLACE, levelOf(argument)) ?? '';
  },
  example: (argument, holds) => ({ bash: holds ? EXAMPLES[levelOf(argument)] : 'ls' }),
  findUnlessAllowed: (call, place, argument, allow) =>
    findDanger(call, place, levelOf(argument), allow, ...settingsOf(argument)),
  jobs: () => [DESTROYING, PUSHING, DOWNLOADING],
  nodeFunction: { name: 'dangerous', module: 'guards/dangerous.ts' },
  node: (argument, { call, literal }) =>
    call('input', 'place', literal(levelOf(argument)), 'allow', ...settingsOf(argument).map(literal)),
  python: (argument, { call, literal }) =>
    call('dangerous', 'payload', 'place', literal(levelOf(argument)), 'ALLOW', ...settingsOf(argument).map(literal)),
};
