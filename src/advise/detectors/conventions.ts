// Guards for what a repository's own set-up shows that its team cares about.
import type { CommandGraph } from '../../repository/command-graph.ts';
import { distinctEvidence, type Evidence, type RepositoryFiles } from '../../repository/files.ts';
import type { Proposal } from './detector.ts';

interface Convention extends Pick<Proposal, 'recipe' | 'summary' | 'score'> {
  /** Each file that shows it, with the line to quote. */
  clues(files: RepositoryFiles): (Evidence | undefined)[];
  /** What a hook that already does the job would mention. */
  marks: RegExp;
}

const PRE_COMMIT = '.pre-commit-config.yaml';
const INFRASTRUCTURE = /^(terraform|tf|tofu|infra|infrastructure|iac|deploy|deployment|ops)$/;

const linesIn = (files: RepositoryFiles, folder: string, name: RegExp, line?: RegExp): (Evidence | undefined)[] =>
  files.matching(folder, name).map((file) => files.find(file, line));

function terraformFiles(files: RepositoryFiles): (Evidence | undefined)[] {
  const below = (folder: string): string[] => files.names(folder).map((name) => `${folder}/${name}`);
  const tops = files.names('.').filter((name) => INFRASTRUCTURE.test(name));
  const folders = ['.', ...tops, ...tops.flatMap(below), ...tops.flatMap(below).flatMap(below)];
  return folders.flatMap((folder) => linesIn(files, folder, /\.tf$/, /^(terraform|provider|resource|module)\b/));
}

const CONVENTIONS: readonly Convention[] = [
  {
    recipe: 'commit-message',
    summary: 'Refuse a commit whose message is not a conventional one, as the repository requires.',
    score: 7,
    clues: (files) => [
      ...linesIn(files, '.', /^(commitlint\.config\.|\.commitlintrc|package\.json$)/, /config-conventional/),
      files.find(PRE_COMMIT, /id: *(conventional-pre-commit|commitizen)\b/),
    ],
    marks: /commitlint|feat\W+fix/,
  },
  {
    recipe: 'no-skip-hooks',
    summary: "Keep Claude from skipping the repository's git hooks.",
    score: 7,
    clues: (files) => [
      ...['.husky', '.githooks'].flatMap((folder) =>
        linesIn(files, folder, /^(pre-commit|pre-push|commit-msg)$/, /^\s*\w/),
      ),
      ...linesIn(files, '.', /^\.?lefthook\.ya?ml$/, /^(pre-commit|pre-push|commit-msg):/),
      files.find(PRE_COMMIT, /\bid:/),
    ],
    marks: /no-verify/,
  },
  {
    recipe: 'protect-branches',
    summary: 'Keep commits and pushes off the main branch, as pre-commit does for people.',
    score: 7,
    clues: (files) => [files.find(PRE_COMMIT, /id: *no-commit-to-branch/)],
    marks: /--show-current|--abbrev-ref/,
  },
  {
    recipe: 'dangerous-commands',
    summary: 'Stop commands that destroy infrastructure, such as terraform destroy, and other destructive ones.',
    score: 9,
    clues: terraformFiles,
    marks: /terraform.{0,20}destroy/,
  },
];

export function conventions({ files }: CommandGraph): Proposal[] {
  return CONVENTIONS.flatMap(({ clues, marks, ...proposal }): Proposal[] => {
    const evidence = distinctEvidence(clues(files));
    const job: Proposal['job'] = { events: ['PreToolUse'], marks };
    return evidence.length > 0 ? [{ ...proposal, name: proposal.recipe, options: {}, evidence, job }] : [];
  });
}
