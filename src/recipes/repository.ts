import { findChecks } from './repository/checks.ts';
import { findFileTools } from './repository/file-tools.ts';
import { findRunners } from './repository/runners.ts';
import { Survey } from './repository/survey.ts';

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

export function readRepository(folder: string): Repository {
  const survey = new Survey(folder);
  const { format, lint } = findFileTools(survey);
  const { files } = survey;
  return {
    formatters: format,
    linters: lint,
    testCommand: findChecks(survey).find(({ kind }) => kind === 'test')?.command,
    runner: findRunners(survey)[0],
    runtime: (['node', 'python', 'other'] as const).find((name) =>
      RUNTIME_MARKERS[name].some((file) => files.has(file)),
    ),
  };
}
