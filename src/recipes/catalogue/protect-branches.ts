import type { Case } from '../../cases/case-schema.ts';
import { onBranch } from '../../spec/derive/examples.ts';
import type { SpecRule } from '../../spec/schema.ts';
import { UserError } from '../../support/user-error.ts';
import { defineRecipe } from '../recipe.ts';
import { ALLOW_COMMANDS, SILENT } from '../shared.ts';

const ADVICE = 'which is protected. Work on a branch of your own (git switch -c NAME), and push that one.';
const answer = (decision: 'ask' | 'deny'): SpecRule['do'] =>
  decision === 'ask' ? { ask: '{match}, which is protected.' } : { deny: `{match}, ${ADVICE}` };

export const protectBranches = defineRecipe({
  name: 'protect-branches',
  group: 'Prevent',
  summary: 'Deny a commit on the main branches or a push to them, and by option an edit while one is checked out.',
  notFor: "Protecting a branch from people: that is the server's branch protection.",
  keywords: 'protect protected branch main master trunk commit push merge directly edits feature',
  options: {
    branches: { kind: 'list', about: 'Their names, such as release/*.', default: ['main', 'master', 'trunk'] },
    decision: { kind: 'text', about: 'What a commit or a push gets.', choices: ['deny', 'ask'], default: 'deny' },
    edits: { kind: 'text', about: 'What a change to a file gets.', choices: ['pass', 'ask', 'deny'], default: 'pass' },
    allow: { ...ALLOW_COMMANDS, about: 'Commands to let through, such as "git push backup *".' },
  },
  spec({ branches: names, decision, edits, allow }) {
    const main = names[0]?.replaceAll('*', 'x');
    if (!main) throw new UserError('protect-branches needs a branch, such as --set branches=main.');
    const rules: SpecRule[] = [{ at: 'PreToolUse', when: { changesBranch: names }, do: answer(decision) }];
    if (edits !== 'pass') rules.push({ at: 'PreToolUse', when: { editsBranch: names }, do: answer(edits) });
    const stopped = { verdict: decision === 'ask' ? 'ask' : 'block' } as const;
    const [here, elsewhere] = [onBranch(main), onBranch('unprotected-topic')];
    const commit = 'git commit -m x -- no-such-file';
    const moreCases: Case[] = [
      {
        name: 'see a push by its refspec',
        ...elsewhere,
        bash: `git push no-such-remote HEAD:${main}`,
        expect: stopped,
      },
      { name: 'see a switch to the branch', ...elsewhere, bash: `git switch ${main} && ${commit}`, expect: stopped },
      {
        name: 'see a switch away from it',
        ...here,
        bash: `git switch -c unprotected-topic && ${commit}`,
        expect: SILENT,
      },
      { name: 'let it be brought up to date', ...here, bash: `git pull no-such-remote ${main}`, expect: SILENT },
    ];
    return {
      tryIt: `Ask Claude to run \`git push no-such-remote ${main}\`.`,
      rules,
      moreCases: allow.length > 0 ? [] : moreCases,
    };
  },
});
