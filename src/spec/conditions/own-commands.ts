import * as v from 'valibot';
import { about } from '../../support/schema.ts';
import type { ConditionDefinition } from '../definition.ts';
import { stubFor } from '../derive/examples.ts';
import { runningCommand } from '../jobs.ts';
import { text } from '../value-schemas.ts';

const FAILURE = '1 check failed';

export const fails: ConditionDefinition<{ command: string; skipUnchanged?: boolean; exitCodes?: number[] }> = {
  schema: v.strictObject({
    command: text,
    skipUnchanged: about(v.boolean(), 'Do not run it when the turn has changed no file.'),
    exitCodes: about(
      v.pipe(v.array(v.pipe(v.number(), v.integer(), v.minValue(1))), v.minLength(1)),
      "The codes that mean findings; any other is the tool's own failure. Default: all.",
    ),
  }),
  about:
    'This shell command fails; the match is the end of its output. At Stop and SubagentStop, one that times out or cannot run fails too, and one that finds no tests does not. `{file}` is the file that the tool names.',
  order: 140,
  words: ({ command, skipUnchanged }) => `${skipUnchanged ? 'files have changed and ' : ''}\`${command}\` fails`,
  finds: 'the end of its output',
  command: ({ command }) => command,
  example: ({ command, skipUnchanged }, holds) => ({
    ...(skipUnchanged && { git: true, changes: { 'changed.txt': 'new' } }),
    ...stubFor(command, holds ? { exit: 1, stdout: FAILURE } : {}),
  }),
  stubOutput: FAILURE,
  jobs: ({ command }) => [runningCommand(command)],
  question: {
    position: 60,
    label: 'A command of mine fails',
    ask: async ({ text }) => ({ command: await text('Which command?', 'npm test') }),
  },
  needsProcess: ({ command }) => `runs \`${command}\``,
  nodeFunction: { name: 'fails', module: 'actions/commands.ts' },
  isAsync: true,
  node: ({ command, skipUnchanged, exitCodes }, { callWithCommand }) =>
    callWithCommand(command, { skipUnchanged, exitCodes }),
  python({ command, skipUnchanged, exitCodes }, { callWithCommand }) {
    const codes = exitCodes ? [`exit_codes=[${exitCodes.join(', ')}]`] : [];
    return callWithCommand(skipUnchanged ? 'fails_after_changes' : 'fails', command, ...codes);
  },
  bash: ({ command, exitCodes = [] }, { callWithCommand }) => callWithCommand('fails', command, ...exitCodes),
  unsupported: ({ skipUnchanged }, language) =>
    language === 'bash' && skipUnchanged && 'telling whether files have changed',
};

const SOME_OUTPUT = 'some output';

export const prints: ConditionDefinition<string> = {
  schema: text,
  about:
    'This shell command prints something. Exit 1 with no output, as from grep, is a no. `{file}` is the file that the tool names.',
  order: 130,
  words: (command) => `\`${command}\` prints something`,
  finds: 'what it printed',
  command: (command) => command,
  example: (command, holds) => stubFor(command, holds ? { stdout: SOME_OUTPUT } : {}),
  stubOutput: SOME_OUTPUT,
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
