import { EDIT_TOOLS, SHELL_TOOLS } from '../../claude/contract/tools.ts';
import type { SpecRule } from '../../spec/schema.ts';
import { defineRecipe } from '../recipe.ts';
import { positiveNumber, SILENT } from '../shared.ts';

export const checkpoint = defineRecipe({
  name: 'checkpoint',
  group: 'Track',
  summary:
    'Keep uncommitted and untracked work in a private git ref, before Claude changes files and when it finishes.',
  notFor: 'A backup: ignored files are left out, and checkpoints go when .git does.',
  keywords: 'checkpoint checkpoints snapshot auto commit uncommitted work undo recover restore rollback lost',
  options: {
    when: {
      kind: 'list',
      about: 'Before each shell command or edit, and when Claude finishes.',
      choices: ['change', 'done'],
      default: ['change', 'done'],
    },
    keep: { kind: 'text', about: 'How many to keep.', default: '200' },
    maxMegabytes: { kind: 'text', about: 'The largest file to keep. A checkpoint holds ten times that.', default: '5' },
  },
  spec({ when, keep, maxMegabytes }) {
    const limits = { keep: positiveNumber('keep', keep), maxMegabytes: positiveNumber('maxMegabytes', maxMegabytes) };
    const rules = [...new Set(when)].map(
      (moment): SpecRule => ({
        ...(moment === 'done'
          ? { at: 'Stop' }
          : { at: 'PreToolUse', matcher: [...SHELL_TOOLS, ...EDIT_TOOLS].join('|') }),
        do: { checkpoint: limits },
      }),
    );
    const moment = when.includes('done') ? ({ event: 'Stop' } as const) : { bash: 'true' };
    return {
      notes: [
        'The way back: `git for-each-ref refs/hookwright` lists them, and `git restore --overlay --source=REF -- PATH` restores files.',
      ],
      tryIt: 'Ask Claude to write a file and list the folder, then run `git for-each-ref refs/hookwright`.',
      rules,
      moreCases: [
        { name: 'say nothing when all is kept', ...moment, git: true, changes: { 'draft.txt': 'new' }, expect: SILENT },
      ],
    };
  },
});
