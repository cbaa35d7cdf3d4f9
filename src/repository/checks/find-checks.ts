import type { CommandGraph } from '../command-graph.ts';
import { distinctEvidence, upwardsFrom } from '../files.ts';
import { inFolder } from '../parse-commands.ts';
import { programLine } from '../task-calls.ts';
import { acrossWorkspaces, type Candidate, type Check, fromStep, fromTask, usualTests } from './candidates.ts';
import { CHECKERS, SECRET_VARIABLE } from './command-patterns.ts';

function spellingsOf({ command, checkers, tasks, kind }: Candidate): string[] {
  const own = command.replace(/^cd .*? && /, '');
  const workers = [own.replace(/^(\w+ run|bundle exec) /, ''), ...checkers.map(programLine)].flatMap((line) =>
    CHECKERS.flatMap(([its, , pattern]) => (its === kind && pattern.exec(line)?.[0]) || []),
  );
  const scripts = tasks.filter(({ runner }) => runner === 'package').slice(0, 1);
  const starts = scripts.flatMap(({ name }) => ['npm', 'pnpm', 'yarn', 'run'].map((word) => `${word} ${name}`));
  return [own, ...workers, ...starts];
}

/** Whether one check already does the other's job. */
function covers(one: Candidate, other: Candidate): boolean {
  const sharesLanguage =
    other.ecosystems.some((each) => one.ecosystems.includes(each)) ||
    one.ecosystems.length === 0 ||
    other.ecosystems.length === 0;
  // A Go module's tests stop at the next module.
  const isAbove =
    other.ecosystems.includes('go') && one.checkers.length === 0
      ? one.folder === other.folder
      : upwardsFrom(other.folder).includes(one.folder);
  return one.kind === other.kind && sharesLanguage && (isAbove || upwardsFrom(one.folder).includes(other.folder));
}

/** The repository's checks, the strongest evidence first, and one of each kind for a language in a folder. */
export function findChecks(graph: CommandGraph): Check[] {
  const fromSteps = graph.steps.flatMap((step) => fromStep(graph, step));
  // What CI runs only with secrets needs them under any other spelling too.
  const withSecrets = graph.steps
    .filter((step) => step.script.notRepeatable === 'needs-secrets' || SECRET_VARIABLE.test(step.text))
    .flatMap((step) => graph.reach(step).invocations)
    .filter((checker) => !fromSteps.some(({ checkers }) => checkers.includes(checker)));
  const needsSecrets = ({ checkers, command }: Candidate): boolean =>
    withSecrets.some((checker) => checkers.includes(checker) || inFolder(checker.folder, checker.text) === command);
  const others = [
    ...graph.tasks.flatMap((task) => fromTask(graph, task)),
    ...graph.files.projects.flatMap((folder) => usualTests(graph, folder)),
  ];
  const isCrateOfWorkspace = ({ ecosystems, folder }: Candidate): boolean =>
    String(ecosystems) === 'rust' && folder !== '.' && graph.files.find('Cargo.toml', /^\[workspace\]/) !== undefined;
  const single = [...fromSteps, ...others.filter((each) => !needsSecrets(each))].filter(
    (each) => each.strength > 0 && !isCrateOfWorkspace(each),
  );
  const ranked = [...acrossWorkspaces(graph, single), ...single].toSorted(
    (a, b) => b.strength - a.strength + (Number(a.folder !== '.') - Number(b.folder !== '.')) / 100,
  );
  const chosen: Candidate[] = [];
  for (const candidate of ranked) {
    const better = chosen.find(
      (each) => covers(each, candidate) || candidate.checkers.some((checker) => each.checkers.includes(checker)),
    );
    if (!better) chosen.push({ ...candidate });
    else if (better.command === candidate.command) better.evidence = [...better.evidence, ...candidate.evidence];
  }
  return chosen.map(({ checkers, tasks, ...check }) => ({
    ...check,
    evidence: distinctEvidence(check.evidence),
    spellings: spellingsOf({ ...check, checkers, tasks }),
  }));
}
