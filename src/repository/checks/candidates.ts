import { posix } from 'node:path';
import { type CommandGraph, type Reach, WEIGHTS } from '../command-graph.ts';
import { distinctEvidence, type Evidence } from '../files.ts';
import { dependencyOn, evidenceFor, packageManagerOf, pythonManagerOf } from '../package-managers.ts';
import { type Invocation, inFolder } from '../parse-commands.ts';
import { DEPLOYING_NAME, type Task } from '../script.ts';
import { programLine, taskCallOf } from '../task-calls.ts';
import type { Ecosystem } from '../tools/tool.ts';
import {
  CHECKERS,
  type CheckKind,
  DEPLOYS,
  isSpecialRun,
  NEVER_ENDS,
  SECRET_VARIABLE,
  TASK_NAMES,
  USUAL_TESTS,
} from './command-patterns.ts';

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
  /** The commands that do the checking, once tasks are followed. Other ways to start the same check share them. */
  checkers: Invocation[];
  tasks: Task[];
}

const EVERY_WORKSPACE: Readonly<Record<string, string>> = {
  npm: 'npm test --workspaces --if-present',
  pnpm: 'pnpm -r test',
  bun: "bun run --filter '*' test",
};

/** False if it deploys, never ends or needs secrets. */
function isSafeToRepeat({ tasks, invocations }: Reach): boolean {
  const isBad = (each: Invocation): boolean =>
    [each.words.join(' '), programLine(each)].some((line) => DEPLOYS.test(line) || NEVER_ENDS.test(line)) ||
    SECRET_VARIABLE.test(each.text);
  return !invocations.some(isBad) && !tasks.some(({ name }) => DEPLOYING_NAME.test(name) && !/test|build/.test(name));
}

/** What a command checks. One that runs the tests is a test command, whatever else it does. */
function classify(
  reach: Reach,
  names: readonly string[],
): Pick<Candidate, 'kind' | 'ecosystems' | 'checkers'> | undefined {
  for (const kind of ['test', 'types', 'lint'] as const) {
    const hits = reach.invocations.flatMap((checker) =>
      CHECKERS.filter(
        ([its, , pattern]) =>
          its === kind && pattern.test(programLine(checker)) && !/ --version$|install/.test(checker.text),
      ).map(([, ecosystem]) => ({ checker, ecosystem })),
    );
    if (hits.length > 0)
      return {
        kind,
        ecosystems: [...new Set(hits.map(({ ecosystem }) => ecosystem))],
        checkers: hits.map(({ checker }) => checker),
      };
    const work = reach.invocations.filter(
      (each) => !taskCallOf(each) && !/^(echo|exit|true|false|:|printf)$/.test(each.program),
    );
    if (work.length > 0 && names.some((name) => TASK_NAMES[kind].test(name)))
      return {
        kind,
        ecosystems: reach.tasks.some(({ runner }) => runner === 'package') ? ['node'] : [],
        checkers: work.slice(0, 1),
      };
  }
  return undefined;
}

/** What to take off a command's score for being slow or partial, since it would run at the end of each turn. */
function penalty(text: string, { tasks: [task], invocations }: Reach, checkers: readonly Invocation[]): number {
  const lines = checkers.map(programLine);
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

export function fromStep(graph: CommandGraph, step: Invocation): Candidate[] {
  const reach = graph.reach(step);
  const names = [
    ...graph.tasksCalledBy(step).map(({ name }) => name),
    ...(step.program.includes('/') ? [step.words[0]?.replace(/^run[-_]|\.sh$/g, '') ?? ''] : []),
  ];
  const found = classify(reach, names);
  const canRepeat = step.isSelfContained && !step.script.notRepeatable && graph.files.isFolder(step.folder);
  if (!found || !canRepeat || !isSafeToRepeat(reach)) return [];
  const { origin, needsServices } = step.script;
  const strength =
    WEIGHTS[origin] + (origin === 'ci' ? 0.5 : 0) - (needsServices ? 1 : 0) - penalty(step.text, reach, found.checkers);
  const evidence = [step.evidence, ...found.checkers.map((checker) => checker.evidence)];
  // A command such as `pnpm --filter web test` starts at the root and checks one package.
  const [only, ...others] = /--filter|-F |--workspace[ =]|-w |workspace |-C |--prefix|--cwd/.test(step.text)
    ? graph.tasksCalledBy(step)
    : [];
  const folder = only && others.length === 0 ? only.folder : step.folder;
  const command = inFolder(step.folder, step.text);
  return [{ ...found, command, folder, evidence, strength, needsServices, tasks: reach.tasks }];
}

export function fromTask(graph: CommandGraph, task: Task): Candidate[] {
  if (!/^(check|lint)$/.test(task.name) && !Object.values(TASK_NAMES).some((name) => name.test(task.name))) return [];
  const reach = graph.reach(task);
  const found = classify(reach, [task.name]);
  if (!found || !isSafeToRepeat(reach)) return [];
  // Without CI set, this runner stays to watch.
  const prefix = found.checkers.some(({ text }) => /^(react-scripts|craco) test(?!.*--watchAll=false)/.test(text))
    ? 'CI=true '
    : '';
  const strength = WEIGHTS.task + (task.name === 'test' ? 0.25 : 0) - penalty(task.start, reach, found.checkers);
  const evidence = [graph.files.quote(task.file, task.line), ...found.checkers.map((checker) => checker.evidence)];
  const command = inFolder(task.folder, prefix + task.start);
  return [{ ...found, command, folder: task.folder, evidence, strength, tasks: reach.tasks }];
}

/** The steps that run the same tests in a way that cannot be repeated, such as with a variable of CI's. */
function stepsRunning(graph: CommandGraph, folder: string, command: string): Invocation[] {
  const program = posix.basename(command.replace(/^bundle exec /, '').split(' ')[0] ?? '');
  const isIt = (checker: Invocation): boolean =>
    checker.folder === folder &&
    checker.words[0] === program &&
    CHECKERS.some(([kind, , pattern]) => kind === 'test' && pattern.test(programLine(checker)));
  return graph.steps.filter((step) => step.script.origin === 'ci' && graph.reach(step).invocations.some(isIt));
}

export function usualTests(graph: CommandGraph, folder: string): Candidate[] {
  const { files } = graph;
  return USUAL_TESTS.flatMap(({ ecosystem, command, clues, package: name }): Candidate[] => {
    const own = distinctEvidence([
      ...evidenceFor(files, folder, clues),
      name ? dependencyOn(files, folder, name) : undefined,
    ]);
    if (own.length === 0) return [];
    const manager = ecosystem === 'python' ? pythonManagerOf(files, folder) : undefined;
    const steps = stepsRunning(graph, folder, command);
    return [
      {
        kind: 'test',
        command: inFolder(folder, manager ? `${manager.name} run ${command}` : command),
        folder,
        ecosystems: [ecosystem],
        evidence: [...steps.map(({ evidence }) => evidence), ...own],
        strength: 1.25,
        needsServices: steps.length > 0 && steps.every(({ script }) => script.needsServices),
        checkers: [],
        tasks: [],
      },
    ];
  });
}

/** One command for the packages of a monorepo whose root has none. */
export function acrossWorkspaces({ files }: CommandGraph, candidates: readonly Candidate[]): Candidate[] {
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
      checkers: [],
      tasks: [],
    },
  ];
}
