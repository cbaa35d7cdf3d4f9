import * as commands from '../../../runtime/node/guards/commands.ts';
import { listed } from '../../support/listed.ts';
import { ON_COMMAND, pythonCheck } from '../condition-parts.ts';
import type { ConditionDefinition } from '../definition.ts';
import { harmlessUseOf } from '../derive/examples.ts';
import { blockingCommand } from '../jobs.ts';
import { list } from '../value-schemas.ts';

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
