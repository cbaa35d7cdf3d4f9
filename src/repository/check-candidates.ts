import { posix } from 'node:path';
import {
  CHECKERS,
  type CheckKind,
  DEPLOYS,
  isSpecialRun,
  NEVER_ENDS,
  SECRET_VARIABLE,
  TASK_NAMES,
  USUAL_TESTS,
} from './check-kinds.ts';
import { type Invocation, inFolder } from './commands.ts';
import { distinctEvidence, type Evidence } from './files.ts';
import { dependencyOn, evidenceFor, packageManagerOf, pythonManagerOf } from './managers.ts';
import { DEPLOYING_NAME, type Task } from './script.ts';
import { type Reach, type Survey, WEIGHTS } from './survey.ts';
import { programLine, taskCallOf } from './task-calls.ts';
import type { Ecosystem } from './tools/tool.ts';

/** A command that checks the whole project, and that a developer can run at any time. */
export interface Check {
  kind: CheckKind;
  /** As the repository has it, after a `cd` where it runs in a folder. */
  command: string;
  folder: string;
  ecosystems: Ecosystem[];
  evidence: Evidence[];
  strength: number;
  /** CI starts a database or the like for it. */
  needsServices?: boolean;
  /** Other ways to start the same check, and the programs that do its work. */
  spellings: string[];
}

export interface Candidate extends Omit<Check, 'spellings'> {
  /** The commands at the end of its chain, which other spellings of the same check share. */
  cores: Invocation[];
  tasks: Task[];
}

const EVERY_WORKSPACE: Readonly<Record<string, string>> = {
  npm: 'npm test --workspaces --if-present',
  pnpm: 'pnpm -r test',
  bun: "bun run --filter '*' test",
};

function isFit({ tasks, invocations }: Reach): boolean {
  const isBad = (each: Invocation): boolean =>
    [each.words.join(' '), programLine(each)].some((line) => DEPLOYS.test(line) || NEVER_ENDS.test(line)) ||
    SECRET_VARIABLE.test(each.text);
  return !invocations.some(isBad) && !tasks.some(({ name }) => DEPLOYING_NAME.test(name) && !/test|build/.test(name));
}

/** What a command checks. One that runs the tests is a test command, whatever else it does. */
function classify(
  reach: Reach,
  names: readonly string[],
): Pick<Candidate, 'kind' | 'ecosystems' | 'cores'> | undefined {
  for (const kind of ['test', 'types', 'lint'] as const) {
    const hits = reach.invocations.flatMap((core) =>
      CHECKERS.filter(
        ([its, , pattern]) => its === kind && pattern.test(programLine(core)) && !/ --version$|install/.test(core.text),
      ).map(([, ecosystem]) => ({ core, ecosystem })),
    );
    if (hits.length > 0)
      return {
        kind,
        ecosystems: [...new Set(hits.map(({ ecosystem }) => ecosystem))],
        cores: hits.map(({ core }) => core),
      };
    const work = reach.invocations.filter(
      (each) => !taskCallOf(each) && !/^(echo|exit|true|false|:|printf)$/.test(each.program),
    );
    if (work.length > 0 && names.some((name) => TASK_NAMES[kind].test(name)))
      return {
        kind,
        ecosystems: reach.tasks.some(({ runner }) => runner === 'package') ? ['node'] : [],
        cores: work.slice(0, 1),
      };
  }
  return undefined;
}

/** How far a command is from the plain, quick run that suits the end of each turn. */
function drawbacks(text: string, { tasks: [task], invocations }: Reach, cores: readonly Invocation[]): number {
  const lines = cores.map(programLine);
  const inContainer = invocations.some(({ words }) => /^docker(-compose)?$/.test(words[0] ?? ''));
  const costs: [boolean | undefined, number][] = [
    [inContainer || isSpecialRun(text) || lines.every(isSpecialRun), 20],
    // These build an environment for each version of Python.
    [lines.every((line) => /^(tox|nox)\b/.test(line)), 3.5],
    [/^(cargo|\S*mvnw?) .*(?<= )(-pl?|--package|--projects|--no-default-features)\b/.test(text), 3.5],
    [task && !Object.values(TASK_NAMES).some((name) => name.test(task.name)), 0.5],
  ];
  return costs.reduce((sum, [applies, cost]) => sum + (applies ? cost : 0), 0);
}

export function fromStep(survey: Survey, step: Invocation): Candidate[] {
  const reach = survey.reach(step);
  const names = [
    ...survey.tasksCalledBy(step).map(({ name }) => name),
    ...(step.program.includes('/') ? [step.words[0]?.replace(/^run[-_]|\.sh$/g, '') ?? ''] : []),
  ];
  const found = classify(reach, names);
  if (!found || !step.standsAlone || step.script.unfit || !survey.files.isFolder(step.folder) || !isFit(reach))
    return [];
  const { origin, needsServices } = step.script;
  const strength =
    WEIGHTS[origin] + (origin === 'ci' ? 0.5 : 0) - (needsServices ? 1 : 0) - drawbacks(step.text, reach, found.cores);
  const evidence = [step.evidence, ...found.cores.map((core) => core.evidence)];
  // A command such as `pnpm --filter web test` starts at the root and checks one package.
  const [only, ...others] = /--filter|-F |--workspace[ =]|-w |workspace |-C |--prefix|--cwd/.test(step.text)
    ? survey.tasksCalledBy(step)
    : [];
  const folder = only && others.length === 0 ? only.folder : step.folder;
  return [
    {
      ...found,
      command: inFolder(step.folder, step.text),
      folder,
      evidence,
      strength,
      needsServices,
      tasks: reach.tasks,
    },
  ];
}

export function fromTask(survey: Survey, task: Task): Candidate[] {
  if (!/^(check|lint)$/.test(task.name) && !Object.values(TASK_NAMES).some((name) => name.test(task.name))) return [];
  const reach = survey.reach(task);
  const found = classify(reach, [task.name]);
  if (!found || !isFit(reach)) return [];
  // Without CI set, this runner stays to watch.
  const prefix = found.cores.some(({ text }) => /^(react-scripts|craco) test(?!.*--watchAll=false)/.test(text))
    ? 'CI=true '
    : '';
  const strength = WEIGHTS.task + (task.name === 'test' ? 0.25 : 0) - drawbacks(task.start, reach, found.cores);
  const evidence = [survey.files.quote(task.file, task.line), ...found.cores.map((core) => core.evidence)];
  return [
    {
      ...found,
      command: inFolder(task.folder, prefix + task.start),
      folder: task.folder,
      evidence,
      strength,
      tasks: reach.tasks,
    },
  ];
}

/** The steps that run the same tests in a way that cannot be repeated, such as with a variable of CI's. */
function stepsRunning(survey: Survey, folder: string, command: string): Invocation[] {
  const program = posix.basename(command.replace(/^bundle exec /, '').split(' ')[0] ?? '');
  const isIt = (core: Invocation): boolean =>
    core.folder === folder &&
    core.words[0] === program &&
    CHECKERS.some(([kind, , pattern]) => kind === 'test' && pattern.test(programLine(core)));
  return survey.steps.filter((step) => step.script.origin === 'ci' && survey.reach(step).invocations.some(isIt));
}

export function usualTests(survey: Survey, folder: string): Candidate[] {
  const { files } = survey;
  return USUAL_TESTS.flatMap(({ ecosystem, command, clues, package: name }): Candidate[] => {
    const own = distinctEvidence([
      ...evidenceFor(files, folder, clues),
      name ? dependencyOn(files, folder, name) : undefined,
    ]);
    if (own.length === 0) return [];
    const manager = ecosystem === 'python' ? pythonManagerOf(files, folder) : undefined;
    const steps = stepsRunning(survey, folder, command);
    return [
      {
        kind: 'test',
        command: inFolder(folder, manager ? `${manager.name} run ${command}` : command),
        folder,
        ecosystems: [ecosystem],
        evidence: [...steps.map(({ evidence }) => evidence), ...own],
        strength: 1.25,
        needsServices: steps.length > 0 && steps.every(({ script }) => script.needsServices),
        cores: [],
        tasks: [],
      },
    ];
  });
}

/** One command for the packages of a monorepo whose root has none. */
export function acrossWorkspaces({ files }: Survey, candidates: readonly Candidate[]): Candidate[] {
  const [declared] = evidenceFor(files, '.', [
    [/^package\.json$/, /"workspaces"\s*:/],
    [/^pnpm-workspace\.yaml$/, /^packages:/],
  ]);
  const members = candidates.filter(
    ({ folder, tasks: [task] }) => folder !== '.' && task?.runner === 'package' && task.name === 'test',
  );
  const command = EVERY_WORKSPACE[packageManagerOf(files, '.')?.name ?? 'npm'];
  if (!declared || !command || new Set(members.map(({ folder }) => folder)).size < 3) return [];
  const evidence = [declared, ...members.flatMap((member) => member.evidence)];
  return [
    {
      kind: 'test',
      command,
      folder: '.',
      ecosystems: ['node'],
      evidence,
      strength: WEIGHTS.task + 0.5,
      cores: [],
      tasks: [],
    },
  ];
}
