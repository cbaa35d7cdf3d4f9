import { type CommandGraph, WEIGHTS } from '../../repository/command-graph.ts';
import { distinctEvidence } from '../../repository/files.ts';
import { dependencyOn, pythonManagerOf } from '../../repository/package-managers.ts';
import { hooksAt, PRE_COMMIT_FILE, wholeProjectHooks, writingHooks } from '../../repository/sources/pre-commit.ts';
import { findFileTools } from '../../repository/tools/find-tools.ts';
import type { FoundTool } from '../../repository/tools/tool.ts';
import { anyWord, inFolderText, nameFrom, type Proposal } from './detector.ts';

const WORTH = 4;
const jobOf = (marks: readonly string[]): Proposal['job'] => ({
  events: ['PostToolUse', 'PostToolBatch'],
  marks: anyWord(marks),
});

/** The texts that show that an existing hook runs this tool. */
const marksOf = ({ tool }: FoundTool): readonly string[] => tool.spellings ?? [tool.name];

function proposalFor(job: 'format' | 'lint', found: FoundTool): Omit<Proposal, 'summary' | 'score' | 'job'> {
  const { tool, folder, command, files, evidence, needsInstall } = found;
  const note = needsInstall
    ? `Only pre-commit installs ${tool.name} here. The hook needs it as a dependency, or on PATH.`
    : undefined;
  return {
    recipe: `${job}-on-edit`,
    name: nameFrom(job, tool.name, folder),
    options: { command, files },
    note,
    evidence,
  };
}

/** One hook for the checks that pre-commit runs, with its pinned versions. */
function preCommit(graph: CommandGraph, skipped: readonly string[], covered: readonly FoundTool[]): Proposal[] {
  const { files, steps } = graph;
  const hooks = steps.filter(
    ({ script, evidence }) =>
      script.origin === 'pre-commit' &&
      script.getsFileNames &&
      !hooksAt(files, [evidence]).some((id) => skipped.includes(id)),
  );
  if (files.matching('.', PRE_COMMIT_FILE).length === 0 || hooks.length === 0) return [];
  const program = dependencyOn(files, '.', 'prek') ? 'prek' : 'pre-commit';
  const manager = dependencyOn(files, '.', program) && pythonManagerOf(files, '.');
  const skip = skipped.length > 0 ? `SKIP=${skipped.join(',')} ` : '';
  // Otherwise uv would write its lockfile.
  const keepsLock = manager?.name !== 'uv' ? '' : manager.evidence.file === 'uv.lock' ? '--frozen ' : '--no-sync ';
  const run = `${skip}${manager ? `${manager.name} run ${keepsLock}` : ''}${program} run --files {file}`;
  const inCi = steps.filter(({ words }) => words[0] === program && words[1] === 'run');
  const own = covered.flatMap(({ evidence }) => evidence).filter(({ file }) => PRE_COMMIT_FILE.test(file));
  return [
    {
      recipe: 'lint-on-edit',
      name: 'lint-pre-commit',
      options: {
        // pre-commit fails when a file changes while it runs, as the formatter's hook may make it do.
        command: findFileTools(graph).format.length > 0 ? `${run} >/dev/null 2>&1 || ${run}` : run,
        files: ['*'],
      },
      summary: `Run the pre-commit checks on each edited file, and give Claude the findings.${skip && ' It skips those that may change files, or look at the whole project.'}`,
      evidence: distinctEvidence([...own, hooks[0]?.evidence, ...inCi.map(({ evidence }) => evidence)]),
      score: WORTH + Math.max(WEIGHTS['pre-commit'], ...covered.map(({ strength }) => strength)),
      job: jobOf(['pre-commit run', 'prek run', ...covered.flatMap(marksOf)]),
    },
  ];
}

export function linters(graph: CommandGraph): Proposal[] {
  const found = findFileTools(graph).lint;
  const { files } = graph;
  const skipped = [...new Set([...wholeProjectHooks(files), ...writingHooks(files)])].filter((id) =>
    /^[\w.-]+$/.test(id),
  );
  // A linter that fixes files under pre-commit runs by itself, where it can be told not to.
  const covered = found.filter(
    ({ inPreCommit, evidence }) => inPreCommit && !hooksAt(files, evidence).some((id) => skipped.includes(id)),
  );
  const direct = found.filter((each) => !covered.includes(each));
  return [
    ...preCommit(graph, skipped, covered),
    ...direct.map((each) => ({
      ...proposalFor('lint', each),
      summary: `Lint each edited file${inFolderText(each.folder)} with ${each.tool.name}, and give Claude the findings.`,
      score: WORTH + each.strength,
      job: jobOf(marksOf(each)),
    })),
  ];
}

export function formatters(graph: CommandGraph): Proposal[] {
  return findFileTools(graph).format.map((found) => ({
    ...proposalFor('format', found),
    summary: `Format each edited file${inFolderText(found.folder)} with ${found.tool.name}.`,
    score: 6 + found.strength,
    job: { events: ['PostToolUse', 'PostToolBatch', 'Stop'], marks: anyWord(marksOf(found)) },
  }));
}
