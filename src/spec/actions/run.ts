import type { ScriptAction } from '../definition.ts';
import { programToStub, stubFor } from '../derive/examples.ts';
import { runningCommand } from '../jobs.ts';
import { text } from '../value-schemas.ts';

export const run: ScriptAction<string> = {
  schema: text,
  about: 'Run this shell command for its effect. `{file}` is the file that the tool names.',
  words: (command) => `run \`${command}\``,
  command: (command) => command,
  example: (command) => ({ given: stubFor(command), expect: { ran: { [programToStub(command)]: true } } }),
  jobs: (command) => [runningCommand(command)],
  question: {
    position: 70,
    label: 'Run a command',
    ask: ({ text }) => text('Which command? {file} is the file that a tool names.', 'make generate'),
  },
  nodeFunction: { name: 'run', module: 'actions/commands.ts' },
  node: (command, { callWithCommand }) => `return ${callWithCommand(command)};`,
  python: (command, { callWithCommand }) => `return ${callWithCommand('run', command)}`,
  bash: (command, { callWithCommand }) => callWithCommand('run', command),
};
