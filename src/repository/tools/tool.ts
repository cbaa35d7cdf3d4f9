import type { Evidence } from '../files.ts';
import type { Clue } from '../package-managers.ts';

export type Ecosystem = 'node' | 'python' | 'rust' | 'go' | 'ruby' | 'php' | 'other';

export interface Tool {
  name: string;
  job: 'format' | 'lint';
  ecosystem: Ecosystem;
  /** Matches the start of a command that uses it for this job. What follows are its arguments. Default: its name. */
  runs: RegExp;
  /** Its command for one file, which comes last. For a formatter, it rewrites the file. Default: its name. */
  oneFile: string;
  /** A use that checks more than `oneFile` mends, with the command to run then. */
  widerUse?: readonly [RegExp, string];
  /** The endings of the files that it is for. Absent if it takes any file and skips those that it does not know. */
  endings?: string;
  /** Patterns for the options that are copied from the repository's command into the hook's, with their values. */
  valueOptions?: string;
  /** The same, for options without a value. */
  flags?: string;
  /** The exit codes that mean findings, where its own failures have others. */
  findings?: readonly number[];
  /** A shell test for a file that the tool passes over in a whole project, and would take when given by name. */
  skips?: string;
  /** Files that show that a project uses it. */
  configs?: readonly Clue[];
  /** The same as exact names at a project's root, for a personal hook, which looks for them each time that it runs. */
  markers?: readonly string[];
  /** How another hook would call it for this job. Default: its name. */
  spellings?: readonly string[];
  /** Weaker signs, which count only if no project runs or configures it. */
  hints?: readonly Clue[];
  /** The package, if depending on it is evidence enough. */
  package?: string;
  /** It looks for its configuration from the working directory, and not from the file. */
  needsFolder?: true;
  /** It only sorts imports, so it runs before a formatter and not in its place. */
  sortsImports?: true;
}

/** A tool as its list gives it. The list decides the job, and the ecosystem is `other` unless it is named. */
export type ToolEntry = Pick<Tool, 'name'> & Partial<Omit<Tool, 'job'>>;

/** A formatter or linter as this repository uses it. */
export interface FoundTool {
  tool: Tool;
  folder: string;
  /** For one file, which is `{file}`. */
  command: string;
  /** Shell text at the start of `command` that ends it for an excluded file. */
  guard: string;
  files: string[];
  evidence: Evidence[];
  strength: number;
  /** pre-commit runs it. */
  inPreCommit: boolean;
  /** Only pre-commit installs it. */
  needsInstall: boolean;
}

export const GIT_IGNORED = 'git check-ignore -q {file} 2>/dev/null';
export const SCRIPTS = 'js jsx mjs cjs ts tsx mts cts';
export const PYTHON = { ecosystem: 'python', endings: 'py pyi' } as const;
export const GO = { ecosystem: 'go', endings: 'go' } as const;
export const SHELL = 'sh bash';
export const BIOME = {
  name: 'biome',
  ecosystem: 'node',
  endings: `${SCRIPTS} json jsonc css`,
  configs: [[/^\.?biome\.jsonc?$/]],
  markers: ['biome.json', 'biome.jsonc'],
  package: '@biomejs/biome',
  needsFolder: true,
} as const;
export const RUFF = {
  ...PYTHON,
  name: 'ruff',
  markers: ['ruff.toml', '.ruff.toml', '.ruff_cache'],
  skips: GIT_IGNORED,
};
export const RUFF_CONFIGS: Clue[] = [[/^\.?ruff\.toml$/], [/^pyproject\.toml$/, /^\[tool\.ruff[\].]/]];
export const inPyproject = (name: string): Clue => [/^pyproject\.toml$/, new RegExp(`^\\[tool\\.${name}[\\].]`)];
export const inGolangci = (name: string): Clue => [/^\.golangci\.ya?ml$/, new RegExp(`^\\s*- ${name}\\b`)];
