import * as v from 'valibot';
import { dangerous as findDanger } from '../../../runtime/node/guards/dangerous.ts';
import { ON_COMMAND } from '../condition-parts.ts';
import type { ConditionDefinition } from '../definition.ts';
import { EXAMPLE_PLACE } from '../derive/examples.ts';
import { DESTROYING, DOWNLOADING, PUSHING } from '../jobs.ts';

const EXAMPLES = { never: 'rm -rf .git', risky: 'git -C no-such-folder reset --hard' };

export const dangerous: ConditionDefinition<'never' | 'risky'> = {
  ...ON_COMMAND,
  schema: v.picklist(['never', 'risky']),
  about: 'A shell command destroys something: never meant, or legitimate but risky.',
  order: 110,
  words: (level) =>
    level === 'never' ? 'the command destroys what nobody means to' : 'the command is legitimate but destructive',
  finds: 'what it would do, and what to do instead',
  exampleMatch: (level) =>
    findDanger({ tool_name: 'Bash', tool_input: { command: EXAMPLES[level] } }, EXAMPLE_PLACE, level) ?? '',
  example: (level, holds) => ({ bash: holds ? EXAMPLES[level] : 'ls' }),
  findUnlessAllowed: findDanger,
  jobs: () => [DESTROYING, PUSHING, DOWNLOADING],
  nodeFunction: { name: 'dangerous', module: 'guards/dangerous.ts' },
  python: { unsupported: 'judging what a command destroys' },
};
