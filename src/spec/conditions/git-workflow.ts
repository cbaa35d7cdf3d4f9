// The conditions on branches and commits.

import * as v from 'valibot';
import { changesBranch as findChange, editsBranch as findEdit } from '../../../runtime/node/guards/branches.ts';
import { skipsHooks as findSkip } from '../../../runtime/node/guards/skipped-hooks.ts';
import type { Place } from '../../../runtime/node/place.ts';
import { EDIT_TOOLS, SHELL_TOOLS } from '../../claude/contract/tools.ts';
import { listed } from '../../support/listed.ts';
import { ON_COMMAND, pythonCheck } from '../condition-parts.ts';
import type { ConditionDefinition } from '../definition.ts';
import { onBranch, type Situation, stubFor, textMatching } from '../derive/examples.ts';
import { blockingCommand, runningCommand } from '../jobs.ts';
import { pythonPattern } from '../languages/python-pattern.ts';
import { list, patternFault, text, yes } from '../value-schemas.ts';

/** Git refuses this path, so an example commits nothing even if it runs. */
const commitWith = (words: string): string => `git commit ${words} -- no-such-file`;
const quoted = (words: string): string => `'${words.replaceAll("'", "'\\''")}'`;
const exampleName = ([first = '']: string[]): string => first.replaceAll('*', 'x');

function foreignPattern(patterns: (string | undefined)[]): string | undefined {
  const foreign = patterns.find((pattern) => pattern && !pythonPattern(pattern));
  return foreign && `the pattern /${foreign}/`;
}

export const branch: ConditionDefinition<string[] | { pattern: string }> = {
  schema: v.union([list, v.strictObject({ pattern: text })]),
  about:
    "The branch has one of these names, in which `*` is any text, or matches a regular expression. It is that of a file tool's file, or else of Claude's folder. For where a shell command commits, use `changesBranch`.",
  order: 125,
  words: (wanted) =>
    Array.isArray(wanted) ? `the branch is ${listed(wanted)}` : `the branch matches /${wanted.pattern}/`,
  finds: 'the branch, or the part that the pattern matches',
  faults: (wanted) => (Array.isArray(wanted) ? [] : [patternFault(wanted.pattern)]),
  example(wanted, holds) {
    // A case's project is no git repository unless the case asks for one.
    if (!holds) return {};
    const name = Array.isArray(wanted) ? exampleName(wanted) : textMatching(wanted.pattern);
    return name === undefined ? undefined : onBranch(name.replace(/[^\w/-]/g, 'x').replace(/\/$|^$/, '$&x'));
  },
  question: {
    position: 80,
    label: 'A certain branch is checked out',
    ask: ({ list }) => list('branches', [], 'main, release/*'),
  },
  nodeFunction: { name: 'branch', module: 'guards/branches.ts' },
  node: (wanted, { call, literal }) =>
    call('input', 'place', Array.isArray(wanted) ? literal(wanted) : String(new RegExp(wanted.pattern))),
  python: (wanted, { call, literal }) =>
    call('branch', 'payload', 'place', literal(Array.isArray(wanted) ? wanted : String(pythonPattern(wanted.pattern)))),
  bash: { unsupported: 'the `branch` condition' },
  unsupported: (wanted) => !Array.isArray(wanted) && foreignPattern([wanted.pattern]),
};

const ON_BRANCHES = { ...ON_COMMAND, schema: list, finds: 'what it would do to which branch' };
const onOneOf = (names: string[], holds: boolean): Situation =>
  onBranch(holds ? exampleName(names) : 'unprotected-topic');
/** The place of an example has no disk, so this stands for a repository on the first of these branches. */
const placeOn = (names: string[], place: Place): Place => ({
  ...place,
  workTreeOf: () => place.projectDir,
  git: (args) => (args.includes('symbolic-ref') ? exampleName(names) : ''),
});

export const changesBranch: ConditionDefinition<string[]> = {
  ...ON_BRANCHES,
  about: 'A shell command commits on, or pushes to, one of these branches, in the checkout that it really reaches.',
  order: 92,
  words: (names) => `the command commits on, or pushes to, ${listed(names)}`,
  example: (names, holds) => ({ ...onOneOf(names, holds), bash: commitWith('-m x') }),
  findUnlessAllowed: (call, place, names, allow) => findChange(call, placeOn(names, place), names, allow),
  jobs: () => [{ words: 'protected branches', sign: /--show-current|--abbrev-ref|symbolic-ref/ }],
  nodeFunction: { name: 'changesBranch', module: 'guards/branches.ts' },
  python: pythonCheck('changes_branch'),
};

export const editsBranch: ConditionDefinition<string[]> = {
  ...ON_BRANCHES,
  about:
    'A file tool or a shell command changes a file that git does not ignore, while one of these branches is checked out there.',
  order: 93,
  words: (names) => `the call changes a file on ${listed(names)}`,
  tools: [...SHELL_TOOLS, ...EDIT_TOOLS],
  example: (names, holds) => ({ ...onOneOf(names, holds), write: 'example.txt' }),
  shellExample: (file) => `false && echo text > '${file}'`,
  findUnlessAllowed: (call, place, names, allow) => findEdit(call, placeOn(names, place), names, allow),
  nodeFunction: { name: 'editsBranch', module: 'guards/branches.ts' },
  python: pythonCheck('edits_branch'),
};

export const skipsHooks: ConditionDefinition<true> = {
  ...ON_COMMAND,
  schema: yes,
  about: "A shell command skips git's own hooks, or switches them off.",
  order: 94,
  words: () => "the command skips git's hooks",
  finds: 'the flag, variable or command',
  example: (_, holds) => ({ bash: commitWith(holds ? '--no-verify -m x' : '-m x') }),
  findUnlessAllowed: (call, place, _, allow) => findSkip(call, place, allow),
  jobs: () => [blockingCommand('--no-verify')],
  nodeFunction: { name: 'skipsHooks', module: 'guards/skipped-hooks.ts' },
  node: (_, { call }) => call('input', 'place', 'allow'),
  python: (_, { call }) => call('skips_hooks', 'payload', 'place', 'ALLOW'),
};

export const badCommitMessage: ConditionDefinition<{ subject?: string; forbid?: string[] }> = {
  ...ON_COMMAND,
  schema: v.strictObject({ subject: v.optional(text), forbid: v.optional(list) }),
  about:
    "A shell command commits with a first line that does not match `subject`, or with a line that matches one of `forbid`, in any letter case. Both are regular expressions. Git's own subjects pass.",
  order: 96,
  words: ({ subject, forbid = [] }) =>
    `a commit's message ${listed([...(subject ? [`does not match /${subject}/`] : []), ...forbid.map((each) => `has /${each}/`)])}`,
  finds: 'what is wrong with the message',
  faults: ({ subject, forbid = [] }) => [
    !subject && forbid.length === 0 && 'badCommitMessage has nothing to check. Give it `subject` or `forbid`.',
    ...[subject ?? '', ...forbid].map(patternFault),
  ],
  example({ subject, forbid: [banned] = [] }, holds) {
    if (!holds) return { bash: commitWith('--amend --no-edit') };
    const message = subject ? ['did some things', '?', 'x'].find((each) => !new RegExp(subject).test(each)) : undefined;
    const line = message ?? (banned && textMatching(banned, 'i'));
    return line ? { bash: commitWith(`-m ${quoted(line)}`) } : undefined;
  },
  jobs: () => [{ words: 'commit messages', sign: /commitlint|feat\|fix|co-authored-by/i }],
  nodeFunction: { name: 'badCommitMessage', module: 'guards/commit-message.ts' },
  node: ({ subject, forbid = [] }, { call }) =>
    call(
      'input',
      'place',
      String(subject && new RegExp(subject)),
      `[${forbid.map((each) => new RegExp(each, 'i')).join(', ')}]`,
    ),
  python: ({ subject, forbid = [] }, { call, literal }) =>
    call(
      'bad_commit_message',
      'payload',
      'place',
      subject ? literal(String(pythonPattern(subject))) : 'None',
      literal(forbid.map((each) => pythonPattern(each, true))),
    ),
  unsupported: ({ subject, forbid = [] }) => foreignPattern([subject, ...forbid]),
};

const FAILURE = '1 check failed';

export const failsBefore: ConditionDefinition<{ git: ('commit' | 'push')[]; command: string }> = {
  ...ON_COMMAND,
  schema: v.strictObject({ git: v.pipe(v.array(v.picklist(['commit', 'push'])), v.minLength(1)), command: text }),
  about:
    "A shell command would commit or push in one of the project's checkouts, and `command` fails there, or the line first changes the files that it would check. One that finds no tests does not fail.",
  order: 145,
  words: ({ git, command }) => `\`${command}\` fails before a ${listed(git)}`,
  finds: 'the end of its output',
  command: ({ command }) => command,
  example: ({ git, command }, holds) => ({
    git: true,
    bash: git[0] === 'commit' ? commitWith('-m x') : 'git push no-such-remote',
    ...stubFor(command, holds ? { exit: 1, stdout: FAILURE } : {}),
  }),
  stubOutput: FAILURE,
  jobs: ({ command }) => [runningCommand(command)],
  needsProcess: ({ command }) => `runs \`${command}\``,
  nodeFunction: { name: 'failsBefore', module: 'actions/fails-before.ts' },
  isAsync: true,
  node: ({ git, command }, { callWithCommand }) => callWithCommand(command, { git }),
  python: ({ git, command }, { callWithCommand, literal }) =>
    callWithCommand('fails_before', command, `git=${literal(git)}`),
};
