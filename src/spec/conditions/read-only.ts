import * as v from 'valibot';
import { ON_COMMAND } from '../condition-parts.ts';
import type { ConditionDefinition } from '../definition.ts';
import { text } from '../value-schemas.ts';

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
  python: { unsupported: 'proving that a command only reads' },
};
