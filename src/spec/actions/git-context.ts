import { renderContext } from '../../../runtime/node/context.ts';
import type { ScriptAction } from '../definition.ts';
import { saying } from '../derive/expectations.ts';
import { yes } from '../value-schemas.ts';

const SAMPLE = 'Branch: main\nUpstream: origin/main (1 ahead, 0 behind)\nChanged files: 1\n M src/app.ts';

export const gitContext: ScriptAction<true> = {
  schema: yes,
  about: 'Give Claude the branch, how far it is ahead or behind, and the changed files.',
  words: () => 'report the branch and the changed files',
  decision: 'context',
  seconds: 10,
  cost: 'one git status',
  claudeReads: (_, { spec }) => renderContext(spec.name, [{ title: 'git', text: SAMPLE }]),
  example: (_, { event }) => ({
    given: { git: true, changes: { 'changed.txt': 'new' } },
    expect: saying('context', event, ['Branch: main', 'changed.txt']),
  }),
  // A case's project is no git repository unless the case asks for one.
  idleExample: {},
  nodeFunction: { name: 'gitStatus', module: 'actions/git-status.ts' },
  isAsync: true,
  node: (_, { call, decision }) => [
    `const status = await ${call('place')};`,
    `return status ? ${decision('context')}(status, 'git') : undefined;`,
  ],
  python: (_, { call }) => [
    `status = ${call('git_status', 'place')}`,
    `return ${call('context', 'status', '"git"')} if status else None`,
  ],
  bash: (_, { call }) => call('git_context'),
};
