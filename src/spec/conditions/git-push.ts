import * as v from 'valibot';
import * as commands from '../../../runtime/node/guards/commands.ts';
import { ON_COMMAND, pythonCheck } from '../condition-parts.ts';
import type { ConditionDefinition } from '../definition.ts';
import { PUSHING } from '../jobs.ts';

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
