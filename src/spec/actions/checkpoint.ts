import * as v from 'valibot';
import { about } from '../../support/schema.ts';
import type { ScriptAction } from '../definition.ts';

export const checkpoint: ScriptAction<{ keep?: number; maxMegabytes?: number }> = {
  schema: v.strictObject({
    keep: about(v.pipe(v.number(), v.integer(), v.minValue(1)), 'How many to keep. Default: 200.'),
    maxMegabytes: about(v.pipe(v.number(), v.gtValue(0)), 'The largest file to keep. Default: 5.'),
  }),
  about: 'Keep the uncommitted and untracked work as a commit under refs/hookwright/, leaving index and branch alone.',
  words: () => 'keep the uncommitted work in a private git ref',
  decision: 'warn',
  seconds: 30,
  cost: 'one git status, and a few more git commands while there is uncommitted work',
  // The note on what was left out comes only once the checkpoint is stored.
  example: () => ({
    given: { git: true, changes: { 'draft.txt': 'new', 'trial.pem': 'made up' } },
    expect: { userSees: 'Checkpoints leave out trial.pem:' },
  }),
  // A case's project is no git repository unless the case asks for one.
  idleExample: {},
  nodeFunction: { name: 'checkpoint', module: 'actions/checkpoint.ts' },
  isAsync: true,
  node: ({ keep = 200, maxMegabytes = 5 }, { call, decision }) => [
    `const leftOut = await ${call('place', String(keep), String(maxMegabytes))};`,
    `return leftOut ? ${decision('warn')}(leftOut) : undefined;`,
  ],
  python: ({ keep = 200, maxMegabytes = 5 }, { call, decision }) => [
    `left_out = ${call('checkpoint', 'place', `keep=${keep}`, `max_megabytes=${maxMegabytes}`)}`,
    `return ${decision('warn')}(left_out) if left_out else None`,
  ],
  bash: { unsupported: 'checkpoints' },
};
