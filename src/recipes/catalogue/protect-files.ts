import type { Case } from '../../cases/case-schema.ts';
import type { SpecRule } from '../../spec/schema.ts';
import { defineRecipe } from '../recipe.ts';
import { SILENT } from '../shared.ts';

export const LOCKFILES = [
  'package-lock.json',
  'npm-shrinkwrap.json',
  'pnpm-lock.yaml',
  'yarn.lock',
  'bun.lock',
  'bun.lockb',
  'deno.lock',
  'uv.lock',
  'poetry.lock',
  'pdm.lock',
  'Pipfile.lock',
  'Cargo.lock',
  'go.sum',
  'Gemfile.lock',
  'composer.lock',
  'mix.lock',
  'flake.lock',
];
const ENV_FILES = [
  ...['.env', '.env.*', '!.env*.example', '!.env*.sample', '!.env*.template', '!.env*.dist'],
  ...['.dev.vars', '.dev.vars.*', '!.dev.vars*.example', '!.dev.vars*.sample', '!.dev.vars*.template'],
];
const RELEASE_WORKFLOWS = ['release', 'publish', 'deploy'].map((word) => `.github/workflows/*${word}*`);

const ENV_CASES: Case[] = [
  { name: 'deny a write through the shell', bash: 'echo KEY=1 >> .env', expect: { verdict: 'block' } },
  { name: 'deny a read through the shell', bash: 'cat .env', expect: { verdict: 'block' } },
  {
    name: 'deny a search that would print from it',
    files: { 'backend/.env': 'API_KEY=made-up\n' },
    bash: 'grep -rn API_KEY backend',
    expect: { verdict: 'block' },
  },
  { name: 'leave the example file alone', write: '.env.example', expect: SILENT },
];

export const protectFiles = defineRecipe({
  name: 'protect-files',
  group: 'Prevent',
  summary: 'Keep lockfiles and .env from being edited, and .env from being read; ask before release workflows change.',
  notFor: 'Keeping a secret from a program that Claude runs: only the file tools and plain shell commands are seen.',
  keywords: `protect lockfile lock env dotenv edit modify change touch overwrite read sensitive generated vendored
    folder directory path migrations workflow config immutable frozen hands pem`,
  options: {
    protect: { kind: 'list', about: 'Globs that must not be changed.', default: LOCKFILES },
    secret: { kind: 'list', about: 'Globs that must be neither changed nor read.', default: ENV_FILES },
    ask: { kind: 'list', about: 'Globs that change only after the user agrees.', default: RELEASE_WORKFLOWS },
    allow: { kind: 'list', about: 'Globs to let through.' },
  },
  spec({ protect, secret, ask }) {
    const rule = (when: 'writes' | 'reads', globs: string[], action: SpecRule['do']): SpecRule[] =>
      globs.length > 0 ? [{ at: 'PreToolUse', when: { [when]: globs }, do: action }] : [];
    const rules = [
      ...rule('writes', secret, { deny: '{match} holds secrets. Tell the user what to put in it instead.' }),
      ...rule('reads', secret, {
        deny:
          '{match} holds secrets. Read its example file for the names, or ask the user. ' +
          "A search or a diff must leave it out (grep --exclude=NAME, rg -g '!NAME', the Grep tool's glob !NAME, " +
          "find ! -name NAME, git -- ':!PATH') or list only names (-l).",
      }),
      ...rule('writes', protect, {
        deny: '{match} is protected from edits by hand. If a tool makes it, such as the package manager, run that tool (a lockfile may be deleted in the command that installs anew); otherwise ask the user.',
      }),
      ...rule('writes', ask, { ask: 'This changes {match}, which needs your agreement.' }),
    ];
    const hasDefaults = String([protect, secret, ask]) === String([LOCKFILES, ENV_FILES, RELEASE_WORKFLOWS]);
    const tryIt = secret.includes('.env.*') ? 'Ask Claude to run `cat .env.hookwright-trial`.' : undefined;
    return { tryIt, rules, moreCases: hasDefaults ? ENV_CASES : [] };
  },
});
