import type { ConditionDefinition } from '../definition.ts';
import { stubFor } from '../derive/examples.ts';
import { text } from '../value-schemas.ts';

const stubOutput = 'some output';

export const prints: ConditionDefinition<string> = {
  schema: text,
  about:
    'This shell command prints something. Exit 1 with no output, as from grep, is a no. `{file}` is the file that the tool names.',
  order: 130,
  words: (command) => `\`${command}\` prints something`,
  finds: 'what it printed',
  command: (command) => command,
  example: (command, holds) => stubFor(command, holds ? { stdout: stubOutput } : {}),
  stubOutput,
  question: {
    position: 70,
    label: 'A command of mine prints something',
    ask: ({ text }) => text('Which command?', 'git status --porcelain'),
  },
  needsProcess: (command) => `runs \`${command}\``,
  nodeFunction: { name: 'prints', module: 'actions/commands.ts' },
  isAsync: true,
  node: (command, { callWithCommand }) => callWithCommand(command),
  python: (command, { callWithCommand }) => callWithCommand('prints', command),
  bash: (command, { callWithCommand }) => callWithCommand('prints', command),
};
