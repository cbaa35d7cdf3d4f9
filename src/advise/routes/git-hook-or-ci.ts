import { stringify } from 'yaml';
import { ANY_REPOSITORY } from '../../repository/read-repository.ts';
import { shellWord } from '../../support/shell-quote.ts';
import { fitOf } from '../readings/reading.ts';
import { PASS, REFUSE, REQUIRE, TESTS } from '../readings/vocabulary.ts';
import { says } from '../terms.ts';
import { type Has, isKnownProgram, type PreparedCheck, prepareChecks, programOf } from './ci-toolchains.ts';
import { asSentence, type Route } from './route.ts';

const PEOPLE =
  /\b(everyone|everybody|anyone|humans?|people|(all|every|any) (\w+ )?(developers?|devs?|contributors?|engineers?|committers?)|teammates|colleagues|whole team|whoever)\b/i;
const GATE = /\b(commit|push|merg|pull request|prs?\b|must|enforc|requir|reject|obey)/i;
/** A rule of the repository, whoever commits. */
const MUST_PASS = /\b(must|ha(ve|s) to|needs? to|should) (pass|succeed|be green) before .*\b(push|commit)/i;
const ON_THE_SERVER = /\b(merg\w+|pull requests?|prs?|pipeline)\b/i;

/** A conventional subject, or one that git writes itself. */
const SUBJECT = `'^([a-z]+(\\([^()]+\\))?!?: [^ ]|Merge |(Revert|Reapply) "|(fixup|squash|amend)! )'`;
const COMPLAIN = `{ echo 'Write: type(scope): subject' >&2; exit 1; }`;
const CONVENTIONAL_MESSAGE = `git stripspace --strip-comments < "$1" | head -n 1 | grep -Eq ${SUBJECT} || ${COMPLAIN}`;
const PLACEHOLDER = 'echo "Put the check here." >&2; exit 1';

/** Checks the commits that the branch in `variable` lacks, and prints each subject that is wrong. */
const conventionalCommits = (variable: string): string =>
  [
    `git fetch --quiet origin "$${variable}"`,
    'subjects=$(git log --no-merges --format=%s FETCH_HEAD..HEAD)',
    `! printf %s "$subjects" | grep -Ev ${SUBJECT} || ${COMPLAIN}`,
  ].join('\n');

const GATE_WORDS = `${REFUSE} ${REQUIRE} ${PASS} ${TESTS} everyone everybody anyone nobody human people developer dev contributor
  engineer committer teammate colleague team whoever including git commit push merge pull request pr ci pipeline main
  conventional message format follow write obey before without unless until first lint unit`;

interface Gate {
  file: string;
  lines: string[];
  notes: string[];
}

const yaml = (value: unknown): string[] =>
  stringify(value, { lineWidth: 0, aliasDuplicateObjects: false }).trimEnd().split('\n');

function githubWorkflow(checks: readonly PreparedCheck[], isConventional: boolean): object {
  const toolchains = new Map(checks.flatMap((check) => check.toolchains).map((each) => [each.name, each]));
  const steps = [
    { uses: 'actions/checkout@v4', ...(isConventional && { with: { 'fetch-depth': 0 } }) },
    ...(isConventional ? [{ run: conventionalCommits('GITHUB_BASE_REF') }] : []),
    ...[...toolchains.values()].flatMap(({ action, install }) =>
      [action ?? [], install.map((run) => ({ run }))].flat(),
    ),
    ...checks.map(({ command }) => ({ run: command })),
  ];
  return { on: 'pull_request', jobs: { policy: { 'runs-on': 'ubuntu-latest', steps } } };
}

/** A job has one image, so each toolchain gets a job. */
function gitlabJobs(checks: readonly PreparedCheck[], isConventional: boolean): object {
  const jobs: Record<string, { image?: string; variables?: object; script: string[] }> = {};
  if (isConventional)
    jobs['policy-commits'] = {
      image: 'buildpack-deps:scm',
      variables: { GIT_DEPTH: '0' },
      script: conventionalCommits('CI_DEFAULT_BRANCH').split('\n'),
    };
  for (const { command, toolchains } of checks) {
    const [first] = toolchains;
    const name = first ? `policy-${first.name}` : 'policy';
    jobs[name] = { image: first?.image, script: [...(jobs[name]?.script ?? first?.install ?? []), command] };
  }
  return jobs;
}

function inCi(checks: readonly PreparedCheck[], isConventional: boolean, has: Has): Gate {
  const unknown = checks.filter(({ command, toolchains }) => command !== PLACEHOLDER && toolchains.length === 0);
  const notes = [
    "Make it a required check in the branch's protection.",
    ...unknown.map(({ command }) => `Add a step that installs what \`${programOf(command)}\` needs.`),
  ];
  return has('.gitlab-ci.yml')
    ? { file: '.gitlab-ci.yml', lines: yaml(gitlabJobs(checks, isConventional)), notes }
    : { file: '.github/workflows/policy.yml', lines: yaml(githubWorkflow(checks, isConventional)), notes };
}

/** One command line that fails if any of these does. */
const allOf = (commands: readonly string[]): string =>
  commands.map((command) => (commands.length > 1 && /[;|]/.test(command) ? `(${command})` : command)).join(' && ');

/** With the project's own manager of git hooks, which a second folder of hooks would turn off. */
function inGitHook(stage: string, check: string, has: Has): Gate {
  if (has('.husky')) return { file: `.husky/${stage}`, lines: [check], notes: [] };
  const lefthook = ['lefthook.yml', 'lefthook.yaml', '.lefthook.yml'].find(has);
  if (lefthook) {
    const lines = yaml({ [stage]: { commands: { policy: { run: check.replace('$1', '{1}') } } } });
    return {
      file: lefthook,
      lines,
      notes: [`Merge it with any \`${stage}\` that is there, and run \`lefthook install\`.`],
    };
  }
  if (has('.pre-commit-config.yaml')) {
    const how = { language: 'system', stages: [stage], pass_filenames: stage === 'commit-msg', always_run: true };
    const hooks = [{ id: 'policy', name: 'policy', entry: `sh -c ${shellWord(check)} --`, ...how }];
    const notes = [`It goes under \`repos\`. Each clone turns it on with \`pre-commit install -t ${stage}\`.`];
    return { file: '.pre-commit-config.yaml', lines: yaml([{ repo: 'local', hooks }]), notes };
  }
  const notes = ['Make it executable. Each clone turns it on with `git config core.hooksPath .githooks`.'];
  return { file: `.githooks/${stage}`, lines: ['#!/bin/sh', check], notes };
}

export const gitHookOrCi: Route = {
  name: 'git-hook-or-ci',
  label: 'Git hook or CI',
  reason: "A hook binds only Claude. What people must obey too needs a gate of git's or CI's.",
  keywords:
    'everyone team humans people developers contributors commit message conventional merge pull request pr ci pipeline',
  applies: ({ description }) =>
    (PEOPLE.test(description) && GATE.test(description)) ||
    (MUST_PASS.test(description) && !/\b(claude|it|agent|you)\b/i.test(description)) ||
    (ON_THE_SERVER.test(description) &&
      /\b(no|without|unless|must|block|requir\w+|fail|only|reject)\b/i.test(description) &&
      !/claude/i.test(description)),
  unplaced: ({ description, mentions: { commands } }) =>
    fitOf(description, { needs: [], words: GATE_WORDS }, { commands }).unplaced,
  destination({ description, mentions }, has = () => false, repository = ANY_REPOSITORY) {
    const isConventional = /conventional[ -]commit|commit.*conventional/i.test(description);
    const own = [
      says(description, 'lint') && repository.commandFor?.('lint'),
      says(description, TESTS) && repository.testCommand,
    ].flatMap((command) => command || []);
    const spelt = (mentions.preferred.length > 0 ? mentions.preferred : mentions.commands)
      .filter((command) => !/^git (commit|push|merge)\b/.test(command))
      // In a description of conventional commits, quotes mostly hold a sample message.
      .filter((command) => !isConventional || isKnownProgram(command) || /^(make |\.\/)/.test(command));
    const named = spelt.length > 0 ? spelt : own;
    const checks =
      named.length > 0 || isConventional ? prepareChecks(named, has) : [{ command: PLACEHOLDER, toolchains: [] }];
    const isMessage = isConventional || /commit messages?/i.test(description);
    const stage = isMessage ? 'commit-msg' : /\bpush/i.test(description) ? 'pre-push' : 'pre-commit';
    const commands = [...(isConventional ? [CONVENTIONAL_MESSAGE] : []), ...checks.map(({ command }) => command)];
    const { file, lines, notes } = ON_THE_SERVER.test(description)
      ? inCi(checks, isConventional, has)
      : inGitHook(stage, allOf(commands), has);
    const comment = `# ${asSentence(description)}`;
    return { file, text: [...lines.toSpliced(lines[0]?.startsWith('#!') ? 1 : 0, 0, comment), ''].join('\n'), notes };
  },
};
