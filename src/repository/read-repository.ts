import { findChecks } from './checks/find-checks.ts';
import { CommandGraph } from './command-graph.ts';
import { findRunners } from './environment-runners.ts';
import { RepositoryFiles } from './files.ts';
import { packageManagerOf } from './package-managers.ts';
import { findFileTools } from './tools/find-tools.ts';

/** A command for one file, which is `{file}` in it, and the globs of the files that it is for. */
export interface FileTool {
  command: string;
  files: readonly string[];
}

export interface Runner {
  runner: string;
  programs: readonly string[];
}

/** What recipes take their defaults from. Reading it executes nothing. */
export interface Repository {
  formatters: readonly FileTool[];
  linters: readonly FileTool[];
  testCommand?: string;
  /** The command for another check of the whole project. */
  commandFor?(kind: 'types' | 'lint' | 'build'): string | undefined;
  runner?: Runner;
  /** The language runtime that the root's files point to, if any. */
  runtime?: 'node' | 'python' | 'other';
}

/** For a personal hook, which has to work in any repository. */
export const ANY_REPOSITORY: Repository = { formatters: [], linters: [] };

const RUNTIME_MARKERS = {
  node: ['package.json', '.nvmrc', '.node-version'],
  python: ['pyproject.toml', 'setup.py', 'requirements.txt', 'Pipfile', 'uv.lock', '.python-version'],
  other: ['Cargo.toml', 'go.mod', 'Gemfile', 'pom.xml', 'build.gradle', 'build.gradle.kts', 'composer.json', 'mix.exs'],
} as const;

function once<T>(make: () => T): () => T {
  let made: [T] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

/** Each part is read when it is first asked for. Most recipes ask for none of those that need the full scan. */
export function readRepository(folder: string): Repository {
  const files = new RepositoryFiles(folder);
  const graph = once(() => new CommandGraph(folder));
  const testCommand = once(() => findChecks(graph()).find(({ kind }) => kind === 'test')?.command);
  const runner = once(() => findRunners(graph())[0]);
  return {
    get formatters() {
      return findFileTools(graph()).format;
    },
    get linters() {
      return findFileTools(graph()).lint;
    },
    get testCommand() {
      return testCommand();
    },
    commandFor(kind) {
      const isScript = graph().tasks.some(
        ({ name, runner, folder }) => name === kind && runner === 'package' && folder === '.',
      );
      if (isScript) return `${packageManagerOf(files, '.')?.name ?? 'npm'} run ${kind}`;
      return findChecks(graph()).find((check) => check.kind === kind)?.command;
    },
    get runner() {
      return runner();
    },
    runtime: (['node', 'python', 'other'] as const).find((name) =>
      RUNTIME_MARKERS[name].some((file) => files.has(file)),
    ),
  };
}
