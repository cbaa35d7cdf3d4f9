import * as v from 'valibot';
import { listed } from '../../support/listed.ts';
import type { ScriptAction } from '../definition.ts';
import { list, text } from '../value-schemas.ts';

export const useRunner: ScriptAction<{ runner: string; programs: string[] }> = {
  schema: v.strictObject({ runner: text, programs: list }),
  about: 'Rewrite a shell command so that these programs start through a runner.',
  words: ({ runner, programs }) => `start ${listed(programs, 'and')} through \`${runner}\``,
  decision: 'rewrite',
  tools: ['Bash'],
  example: ({ runner, programs: [program] }) => ({
    given: { bash: `${program} -q` },
    expect: { updatedInput: { command: `${runner} ${program} -q` } },
  }),
  idleExample: { bash: 'ls' },
  jobs: () => [{ words: 'rewriting commands, where the slower of two rewriters wins', sign: /updatedInput/ }],
  inProcess: true,
  nodeFunction: { name: 'withRunner', module: 'guards/with-runner.ts' },
  node: ({ runner, programs }, { call, decision, literal }) => [
    `const command = ${call('input', literal(runner), literal(programs))};`,
    `return command ? ${decision('rewrite')}({ command }) : undefined;`,
  ],
  python: ({ runner, programs }, { call, literal }) => [
    `command = ${call('with_runner', 'payload', literal(runner), literal(programs))}`,
    `return ${call('rewrite', '{"command": command}')} if command else None`,
  ],
  bash: { unsupported: 'parsing shell commands' },
};
