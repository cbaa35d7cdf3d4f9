import type { Case } from '../../cases/case-schema.ts';
import { UserError } from '../../support/user-error.ts';
import { defineRecipe } from '../recipe.ts';
import { SILENT } from '../shared.ts';

const TYPES = ['feat', 'fix', 'docs', 'style', 'refactor', 'perf', 'test', 'build', 'ci', 'chore', 'revert'];
const CONVENTIONAL = String.raw`^(${TYPES.join('|')})(\([^()]+\))?!?: \S`;

const inHereDocument = (message: string): string => `git commit -m "$(cat <<'EOF'\n${message}\nEOF\n)" -- no-such-file`;

const CONVENTIONAL_CASES: Case[] = [
  { name: 'read a here-document', bash: inHereDocument('Add a cart\n\nfeat: too late'), expect: { verdict: 'block' } },
  { name: 'accept a conventional subject', bash: inHereDocument("feat(cart)!: don't round\n\nWhy."), expect: SILENT },
  { name: "accept git's own subjects", bash: 'git commit -m "fixup! Add a cart" -- no-such-file', expect: SILENT },
];

export const commitMessage = defineRecipe({
  name: 'commit-message',
  group: 'Prevent',
  summary: 'Deny a commit whose message is not a conventional commit, misses your pattern, or has a forbidden line.',
  notFor: "People's commits: those need a commit-msg hook in git.",
  keywords: 'commit message messages conventional commitlint subject format prefix trailer co-authored-by attribution',
  options: {
    format: {
      kind: 'text',
      about: 'The form of the first line.',
      choices: ['conventional', 'any'],
      default: 'conventional',
    },
    pattern: { kind: 'text', about: 'A regular expression for the first line, in place of `format`.' },
    forbid: {
      kind: 'lines',
      about: 'Regular expressions that no line may match, in any case, such as Co-Authored-By.',
    },
  },
  spec({ format, pattern, forbid }) {
    const subject = pattern ?? (format === 'conventional' ? CONVENTIONAL : undefined);
    if (!subject && forbid.length === 0)
      throw new UserError(
        'commit-message has nothing to check with format=any. Give it --set forbid=… or --set pattern=…',
      );
    const form = pattern
      ? `It must match /${pattern}/.`
      : `Write "type(scope): summary". The scope is optional, and the type is one of ${TYPES.join(', ')}.`;
    return {
      tryIt: subject && 'Ask Claude to run `git commit -m "did some things" -- no-such-file`.',
      rules: [
        ...(forbid.length > 0
          ? [{ when: { badCommitMessage: { forbid } }, do: { deny: '{match}. Commit again without it.' } }]
          : []),
        ...(subject ? [{ when: { badCommitMessage: { subject } }, do: { deny: `{match}. ${form}` } }] : []),
      ].map((rule) => ({ at: 'PreToolUse', ...rule })),
      moreCases: subject === CONVENTIONAL && forbid.length === 0 ? CONVENTIONAL_CASES : [],
    };
  },
});
