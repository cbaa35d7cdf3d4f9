import { groupBy } from '../support/group-by.ts';
import { folderAt, RepositoryFiles, upwardsFrom } from './files.ts';
import { type Invocation, invocationsIn } from './parse-commands.ts';
import type { Script, Task } from './script.ts';
import { circleCi } from './sources/circleci.ts';
import { gitHooks, wholeFile } from './sources/git-hooks.ts';
import { githubActions } from './sources/github-actions.ts';
import { gitlabCi } from './sources/gitlab-ci.ts';
import { justfile } from './sources/justfile.ts';
import { lefthook } from './sources/lefthook.ts';
import { lintStaged } from './sources/lint-staged.ts';
import { makefile } from './sources/makefile.ts';
import { packageScripts } from './sources/package-scripts.ts';
import { preCommit } from './sources/pre-commit.ts';
import { taskfile } from './sources/taskfile.ts';
import { tox } from './sources/tox.ts';
import { taskCallOf } from './task-calls.ts';

const SCRIPT_SOURCES = [githubActions, gitlabCi, circleCi, preCommit, gitHooks, lefthook, lintStaged, tox];
const TASK_SOURCES = [packageScripts, makefile, justfile, taskfile];

/** Every task and command that a command or a task runs, directly or not. */
export interface Reach {
  tasks: Task[];
  invocations: Invocation[];
}

/** The commands that a repository keeps, and how they call each other. */
export class CommandGraph {
  readonly files: RepositoryFiles;
  readonly tasks: Task[];
  /** The commands that CI and git hooks run directly. */
  readonly steps: Invocation[];
  readonly #parsed = new Map<Script, Invocation[]>();
  readonly #called = new Map<Invocation, Task[]>();
  readonly #tasksByFolder: Map<string, Task[]>;
  readonly #scriptFiles = new Map<string, Script[]>();

  /** `rootOnly` leaves out the projects in subfolders, and the commands that run there. */
  constructor(root: string, rootOnly: boolean = false) {
    this.files = new RepositoryFiles(root, rootOnly);
    const scripts = SCRIPT_SOURCES.flatMap((source) => source(this.files));
    this.tasks = TASK_SOURCES.flatMap((source) => source(this.files));
    this.#tasksByFolder = groupBy(this.tasks, ({ folder }) => [folder]);
    this.steps = scripts.flatMap((script) => this.#parse(script));
  }

  /** Follows tasks and the repository's shell scripts. */
  reach(start: Invocation | Task): Reach {
    const seen = new Set([start]);
    for (const each of seen) for (const next of this.#next(each)) seen.add(next);
    return {
      tasks: [...seen].filter((each) => 'runner' in each),
      invocations: [...seen].filter((each) => 'words' in each),
    };
  }

  /** The tasks that a command names. */
  tasksCalledBy(invocation: Invocation): Task[] {
    const tasks = this.#called.get(invocation) ?? this.#findCalled(invocation);
    this.#called.set(invocation, tasks);
    return tasks;
  }

  #tasksIn(folder: string): Task[] {
    return this.#tasksByFolder.get(folder) ?? [];
  }

  #findCalled(invocation: Invocation): Task[] {
    const call = taskCallOf(invocation);
    if (!call) return [];
    const isNamed = ({ runner, name }: Task): boolean => runner === call.runner && call.name.test(name);
    if (call.workspaces)
      return this.tasks.filter(
        (task) => isNamed(task) && task.folder !== '.' && this.#isAmong(task.folder, call.workspaces),
      );
    const named = upwardsFrom(call.folder).map((folder) => this.#tasksIn(folder).filter(isNamed));
    return named.find((tasks) => tasks.length > 0) ?? [];
  }

  #isAmong(folder: string, workspaces: string[] = []): boolean {
    const names = [
      folder,
      folder.split('/').at(-1),
      /"name"\s*:\s*"(.*?)"/.exec(this.files.text(`${folder}/package.json`))?.[1],
    ];
    return (
      workspaces.length === 0 ||
      workspaces.some((each) => /[*.]{2}|\*/.test(each) || names.includes(folderAt('.', each)))
    );
  }

  #next(from: Invocation | Task): (Invocation | Task)[] {
    if ('words' in from)
      return [...this.tasksCalledBy(from), ...this.#scriptFile(from).flatMap((script) => this.#parse(script))];
    const needed = this.#tasksIn(from.folder).filter(
      ({ runner, name }) => runner === from.runner && from.needs.includes(name),
    );
    return [...needed, ...from.scripts.flatMap((script) => this.#parse(script))];
  }

  #scriptFile({ program, folder }: Invocation): Script[] {
    if (!/\/|\.sh$/.test(program) || /node_modules|vendor\/|(gradle|mvn)w$/.test(program)) return [];
    const file = folderAt(folder, program);
    const isScript = (): boolean => file.endsWith('.sh') || this.files.text(file).startsWith('#!');
    const scripts =
      this.#scriptFiles.get(file) ?? (isScript() ? wholeFile(this.files, file, { folder, origin: 'task' }) : []);
    this.#scriptFiles.set(file, scripts);
    return scripts;
  }

  #parse(script: Script): Invocation[] {
    const invocations =
      this.#parsed.get(script) ??
      invocationsIn(this.files, script).filter(({ folder }) => folder === '.' || !this.files.rootOnly);
    this.#parsed.set(script, invocations);
    return invocations;
  }
}

/** How strongly a command counts as evidence, by where it was found. */
export const WEIGHTS: Readonly<Record<Script['origin'], number>> = {
  ci: 4,
  'git-hook': 4,
  'pre-commit': 4,
  task: 2,
  'other-ci': 1,
};
