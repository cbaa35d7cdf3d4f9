import { findChecks } from './checks.ts';
import { findFileTools } from './file-tools.ts';
import { RepositoryFiles } from './files.ts';
import { findRunners } from './runners.ts';
import { Survey } from './survey.ts';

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
  runner?: Runner;
  /** What the team evidently has. Absent if nothing shows. */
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

/** Each part is read when it is first asked for. Most recipes ask for none of those that take a survey. */
export function readRepository(folder: string): Repository {
  const files = new RepositoryFiles(folder);
  const survey = once(() => new Survey(folder));
  const testCommand = once(() => findChecks(survey()).find(({ kind }) => kind === 'test')?.command);
  const runner = once(() => findRunners(survey())[0]);
  return {
    get formatters() {
      return findFileTools(survey()).format;
    },
    get linters() {
      return findFileTools(survey()).lint;
    },
    get testCommand() {
      return testCommand();
    },
    get runner() {
      return runner();
    },
    runtime: (['node', 'python', 'other'] as const).find((name) =>
      RUNTIME_MARKERS[name].some((file) => files.has(file)),
    ),
  };
}
