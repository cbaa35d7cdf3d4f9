import { posix } from 'node:path';
import { LOCKFILES } from '../../recipes/catalogue/protect-files.ts';
import { DEPLOYS } from '../../repository/checks/command-patterns.ts';
import type { CommandGraph } from '../../repository/command-graph.ts';
import { distinctEvidence, type Evidence } from '../../repository/files.ts';
import { firstLineOf } from '../../repository/package-managers.ts';
import { DEPLOYING_NAME } from '../../repository/script.ts';
import { workflowFiles } from '../../repository/sources/github-actions.ts';
import { listed } from '../../support/listed.ts';
import type { Proposal } from './detector.ts';

const PUBLISHING_ACTION =
  /uses:\s*\S*(pypi-publish|goreleaser-action|changesets\/action|release-please|action-gh-release)/;

/** The workflows whose job is to ship, each by the line that says when or what. */
function releaseWorkflows({ files, steps }: CommandGraph): Evidence[] {
  return workflowFiles(files).flatMap((file) => {
    const title = files.find(file, /^name:/);
    const isNamed =
      DEPLOYING_NAME.test(`${posix.basename(file)} ${title?.text}`) &&
      !/draft|prepare|note|label|lint|test|preview/i.test(file);
    const ships =
      files.find(file, PUBLISHING_ACTION) ||
      steps.some(
        ({ script, words }) =>
          script.file === file && DEPLOYS.test(words.join(' ')) && words[0] !== 'sudo' && words[0] !== 'git',
      );
    const onEachChange = files.find(file, /\bpull_request\b/);
    return isNamed || (ships && !onEachChange)
      ? (files.find(file, /^\s+(tags|release):\s*($|\[)/) ?? title ?? firstLineOf(files, file))
      : [];
  });
}

export function protectedFiles(graph: CommandGraph): Proposal | undefined {
  const { files } = graph;
  const lockfiles = files.projects
    .flatMap((folder) => LOCKFILES.map((name) => posix.join(folder, name)))
    .filter((file) => files.has(file));
  const protect = [...new Set(lockfiles.map((file) => posix.basename(file)))];
  const releases = releaseWorkflows(graph);
  // Never a line of an environment file, not even of the example: it may hold a real key.
  const env = files.find('.gitignore', /^(\*\*)?\/?\*?\.env(\*|\.\*|\.local|\*\.local)?\s*$/);
  const [firstLock, ...otherLocks] = lockfiles.map((file) => firstLineOf(files, file));
  const evidence = distinctEvidence([firstLock, releases[0], env, ...otherLocks, ...releases]);
  if (evidence.length === 0) return undefined;
  const asks = releases.length > 0 ? ', and ask before a release workflow changes' : '';
  return {
    recipe: 'protect-files',
    name: 'protect-files',
    options: { protect, ...(asks && { ask: releases.map(({ file }) => file) }) },
    summary: `Keep ${listed([...protect, '.env'], 'and')} from being edited by hand${asks}.`,
    evidence,
    score: 5 + 2 * [firstLock, releases[0], env].filter(Boolean).length,
    job: {
      events: ['PreToolUse'],
      marks: new RegExp(
        (protect.length > 0 ? protect : ['.env']).map((name) => name.replace('.', '\\\\*\\.')).join('|'),
      ),
    },
  };
}
