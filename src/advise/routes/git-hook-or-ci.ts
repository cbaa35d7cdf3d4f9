import { asSentence, type Route } from './route.ts';

const PEOPLE =
  /\b(everyone|everybody|anyone|humans?|people|(all|every|any) (\w+ )?(developers?|devs?|contributors?|engineers?|committers?)|teammates|colleagues|whole team|whoever)\b/i;
const GATE = /\b(commit|push|merg|pull request|prs?\b|must|enforc|requir|reject|obey)/i;
const ON_THE_SERVER = /\b(merg\w+|pull requests?|prs?|pipeline)\b/i;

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
  destination({ description, mentions }) {
    const comment = `# ${asSentence(description)}`;
    const [check = 'echo "Put the check here." >&2; exit 1'] = mentions.commands;
    if (ON_THE_SERVER.test(description)) {
      const steps = ['- uses: actions/checkout@v4', `- run: ${JSON.stringify(check)}`].map((step) => `      ${step}`);
      return {
        file: '.github/workflows/policy.yml',
        text: [
          comment,
          'on: pull_request',
          'jobs:',
          '  policy:',
          '    runs-on: ubuntu-latest',
          '    steps:',
          ...steps,
          '',
        ].join('\n'),
        notes: ["Make it a required check in the branch's protection."],
      };
    }
    const isMessage = /commit messages?|conventional commit/i.test(description);
    const conventional = `grep -Eq '^[a-z]+(\\(.+\\))?!?: ' "$1" || { echo 'Write: type(scope): subject' >&2; exit 1; }`;
    return {
      file: `.githooks/${isMessage ? 'commit-msg' : /\bpush/i.test(description) ? 'pre-push' : 'pre-commit'}`,
      text: ['#!/bin/sh', comment, /conventional/i.test(description) ? conventional : check, ''].join('\n'),
      notes: ['Make it executable. Each clone turns it on with: git config core.hooksPath .githooks'],
    };
  },
};
