import { acrossWorkspaces, type Candidate, type Check, fromStep, fromTask, usualTests } from './check-candidates.ts';
import { CHECKERS, SECRET_VARIABLE } from './check-kinds.ts';
import { inFolder } from './commands.ts';
import { distinctEvidence, upwardsFrom } from './files.ts';
import type { Survey } from './survey.ts';
import { programLine } from './task-calls.ts';

function spellingsOf({ command, cores, tasks, kind }: Candidate): string[] {
  const own = command.replace(/^cd .*? && /, '');
  const workers = [own.replace(/^(\w+ run|bundle exec) /, ''), ...cores.map(programLine)].flatMap((line) =>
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
    other.ecosystems.includes('go') && one.cores.length === 0
      ? one.folder === other.folder
      : upwardsFrom(other.folder).includes(one.folder);
  return one.kind === other.kind && sharesLanguage && (isAbove || upwardsFrom(one.folder).includes(other.folder));
}

/** The repository's checks, the best attested first, and one of each kind for a language in a folder. */
export function findChecks(survey: Survey): Check[] {
  const attested = survey.steps.flatMap((step) => fromStep(survey, step));
  // What CI runs only with secrets needs them under any other spelling too.
  const withSecrets = survey.steps
    .filter((step) => step.script.unfit === 'needs-secrets' || SECRET_VARIABLE.test(step.text))
    .flatMap((step) => survey.reach(step).invocations)
    .filter((core) => !attested.some(({ cores }) => cores.includes(core)));
  const needsSecrets = ({ cores, command }: Candidate): boolean =>
    withSecrets.some((core) => cores.includes(core) || inFolder(core.folder, core.text) === command);
  const others = [
    ...survey.tasks.flatMap((task) => fromTask(survey, task)),
    ...survey.files.projects.flatMap((folder) => usualTests(survey, folder)),
  ];
  const isCrateOfWorkspace = ({ ecosystems, folder }: Candidate): boolean =>
    String(ecosystems) === 'rust' && folder !== '.' && survey.files.find('Cargo.toml', /^\[workspace\]/) !== undefined;
  const single = [...attested, ...others.filter((each) => !needsSecrets(each))].filter(
    (each) => each.strength > 0 && !isCrateOfWorkspace(each),
  );
  const ranked = [...acrossWorkspaces(survey, single), ...single].toSorted(
    (a, b) => b.strength - a.strength + (Number(a.folder !== '.') - Number(b.folder !== '.')) / 100,
  );
  const chosen: Candidate[] = [];
  for (const candidate of ranked) {
    const better = chosen.find(
      (each) => covers(each, candidate) || candidate.cores.some((core) => each.cores.includes(core)),
    );
    if (!better) chosen.push({ ...candidate });
    else if (better.command === candidate.command) better.evidence = [...better.evidence, ...candidate.evidence];
  }
  return chosen.map(({ cores, tasks, ...check }) => ({
    ...check,
    evidence: distinctEvidence(check.evidence),
    spellings: spellingsOf({ ...check, cores, tasks }),
  }));
}
