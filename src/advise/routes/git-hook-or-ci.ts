import { stringify } from 'yaml';
import { shellWord } from '../../recipes/repository/commands.ts';
import { asSentence, type Route } from './route.ts';

const PEOPLE =
  /\b(everyone|everybody|anyone|humans?|people|(all|every|any) (\w+ )?(developers?|devs?|contributors?|engineers?|committers?)|teammates|colleagues|whole team|whoever)\b/i;
const GATE = /\b(commit|push|merg|pull request|prs?\b|must|enforc|requir|reject|obey)/i;
const ON_THE_SERVER = /\b(merg\w+|pull requests?|prs?|pipeline)\b/i;

const CONVENTIONAL_MESSAGE = `grep -Eq '^[a-z]+(\\(.+\\))?!?: ' "$1" || { echo 'Write: type(scope): subject' >&2; exit 1; }`;

interface Gate {
  file: string;
  lines: string[];
  notes: string[];
}
type Has = (path: string) => boolean;

const yaml = (value: unknown): string[] => stringify(value, { lineWidth: 0 }).trimEnd().split('\n');

function inCi(check: string, has: Has): Gate {
  const notes = ["Make it a required check in the branch's protection."];
  if (has('.gitlab-ci.yml')) return { file: '.gitlab-ci.yml', lines: yaml({ policy: { script: [check] } }), notes };
  const policy = { 'runs-on': 'ubuntu-latest', steps: [{ uses: 'actions/checkout@v4' }, { run: check }] };
  return { file: '.github/workflows/policy.yml', lines: yaml({ on: 'pull_request', jobs: { policy } }), notes };
}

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
    const how = { language: 'system', stages: [stage], pass_filenames: stage === 'commit-msg' };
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
    (ON_THE_SERVER.test(description) &&
      /\b(no|without|unless|must|block|requir\w+|fail|only|reject)\b/i.test(description) &&
      !/claude/i.test(description)),
  destination({ description, mentions }, has = () => false) {
    const conventional = /conventional/i.test(description) ? CONVENTIONAL_MESSAGE : undefined;
    const own = mentions.commands.find((command) => !/^git (commit|push)\b/.test(command));
    const check = own ?? 'echo "Put the check here." >&2; exit 1';
    const isMessage = /commit messages?|conventional commit/i.test(description);
    const stage = isMessage ? 'commit-msg' : /\bpush/i.test(description) ? 'pre-push' : 'pre-commit';
    const { file, lines, notes } = ON_THE_SERVER.test(description)
      ? inCi(check, has)
      : inGitHook(stage, (isMessage && conventional) || check, has);
    const comment = `# ${asSentence(description)}`;
    return { file, text: [...lines.toSpliced(lines[0]?.startsWith('#!') ? 1 : 0, 0, comment), ''].join('\n'), notes };
  },
};
