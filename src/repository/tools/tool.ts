import type { Clue } from '../managers.ts';

export type Ecosystem = 'node' | 'python' | 'rust' | 'go' | 'ruby' | 'php' | 'other';

export interface Tool {
  name: string;
  job: 'format' | 'lint';
  ecosystem: Ecosystem;
  /** Matches the start of a command that uses it for this job. What follows are its arguments. */
  runs: RegExp;
  /** Its command for one file, which comes last. A formatter's writes. */
  oneFile: string;
  /** The endings of the files that it is for. Absent: it passes over what it does not know. */
  endings?: string;
  /** Options that configure it, and so are kept: those that take a value, and those that do not. Each is a pattern. */
  valued?: string;
  flags?: string;
  /** The exit codes that mean findings, where its own failures have others. */
  findings?: readonly number[];
  /** A shell test for a file that the tool passes over in a whole project, and would take when given by name. */
  skips?: string;
  configs?: readonly Clue[];
  /** Signs that count only when nothing says more. */
  hints?: readonly Clue[];
  /** The package, if depending on it is evidence enough. */
  package?: string;
  /** It looks for its configuration from the working directory, and not from the file. */
  needsFolder?: true;
  /** It does a part of the job only, before the formatter proper. */
  sortsImports?: true;
}

export const GIT_IGNORED = 'git check-ignore -q {file} 2>/dev/null';
export const SCRIPTS = 'js jsx mjs cjs ts tsx mts cts';
export const PYTHON = { ecosystem: 'python', endings: 'py pyi' } as const;
export const GO = { job: 'format', ecosystem: 'go', endings: 'go' } as const;
export const SHELL = { ecosystem: 'other', endings: 'sh bash' } as const;
export const BIOME = {
  name: 'biome',
  ecosystem: 'node',
  endings: `${SCRIPTS} json jsonc css`,
  configs: [[/^\.?biome\.jsonc?$/]],
  package: '@biomejs/biome',
  needsFolder: true,
} as const;
export const RUFF_CONFIGS: Clue[] = [[/^\.?ruff\.toml$/], [/^pyproject\.toml$/, /^\[tool\.ruff[\].]/]];
export const inPyproject = (name: string): Clue => [/^pyproject\.toml$/, new RegExp(`^\\[tool\\.${name}[\\].]`)];
export const inGolangci = (name: string): Clue => [/^\.golangci\.ya?ml$/, new RegExp(`^\\s*- ${name}\\b`)];
