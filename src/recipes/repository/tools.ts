// The formatters and linters that work on one file. Where two do the same job with equal evidence, the first wins.
import type { Clue } from './managers.ts';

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
  /** Options that configure it, and so are kept: those that take a value, and those that do not. */
  valued?: string;
  flags?: string;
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

const SCRIPTS = 'js jsx mjs cjs ts tsx mts cts';
const PYTHON = { ecosystem: 'python', endings: 'py pyi' } as const;
const GO = { job: 'format', ecosystem: 'go', endings: 'go' } as const;
const SHELL = { ecosystem: 'other', endings: 'sh bash' } as const;
const BIOME = {
  name: 'biome',
  ecosystem: 'node',
  endings: `${SCRIPTS} json jsonc css`,
  valued: '--config-path',
  configs: [[/^\.?biome\.jsonc?$/]],
  package: '@biomejs/biome',
  needsFolder: true,
} as const;
const RUFF_CONFIGS: Clue[] = [[/^\.?ruff\.toml$/], [/^pyproject\.toml$/, /^\[tool\.ruff[\].]/]];
const inPyproject = (name: string): Clue => [/^pyproject\.toml$/, new RegExp(`^\\[tool\\.${name}[\\].]`)];
const inGolangci = (name: string): Clue => [/^\.golangci\.ya?ml$/, new RegExp(`^\\s*- ${name}\\b`)];

export const TOOLS: readonly Tool[] = [
  {
    ...BIOME,
    job: 'format',
    runs: /^biome (format|check|ci)\b(?!.*--formatter-enabled[= ]false)/,
    oneFile: 'biome format --write --no-errors-on-unmatched',
  },
  {
    name: 'prettier',
    job: 'format',
    ecosystem: 'node',
    runs: /^prettier\b/,
    oneFile: 'prettier --write --ignore-unknown',
    valued: '--config --ignore-path --plugin --print-width --tab-width --trailing-comma --prose-wrap --arrow-parens',
    flags: '--single-quote --no-semi --use-tabs --no-bracket-spacing --no-editorconfig',
    configs: [
      [/^(\.prettierrc(\.\w+)?|prettier\.config\.\w+)$/],
      [/^package\.json$/, /^( {1,4}|\t)"prettier"\s*:\s*(\{|"[@.])/],
    ],
    package: 'prettier',
    needsFolder: true,
  },
  {
    name: 'oxfmt',
    job: 'format',
    ecosystem: 'node',
    runs: /^oxfmt\b/,
    oneFile: 'oxfmt --no-error-on-unmatched-pattern',
    endings: SCRIPTS,
    configs: [[/^\.oxfmtrc\./]],
    needsFolder: true,
  },
  {
    name: 'dprint',
    job: 'format',
    ecosystem: 'node',
    runs: /^dprint (fmt|check)\b/,
    oneFile: 'dprint fmt --allow-no-files',
    configs: [[/^\.?dprint\.jsonc?$/]],
  },
  {
    name: 'deno',
    job: 'format',
    ecosystem: 'node',
    runs: /^deno fmt\b/,
    oneFile: 'deno fmt',
    endings: `${SCRIPTS} json md`,
    hints: [[/^deno\.jsonc?$/]],
  },
  {
    ...PYTHON,
    name: 'black',
    job: 'format',
    runs: /^black\b/,
    oneFile: 'black',
    valued: '--config -l --line-length -t --target-version',
    flags: '-S --skip-string-normalization -C --skip-magic-trailing-comma --preview',
    configs: [inPyproject('black')],
    package: 'black',
  },
  {
    ...PYTHON,
    name: 'ruff',
    job: 'format',
    runs: /^ruff format\b/,
    oneFile: 'ruff format --force-exclude',
    valued: '--config --line-length --target-version',
    flags: '--preview',
    configs: [inPyproject('ruff\\.format'), [/^\.?ruff\.toml$/, /^\[format\]/]],
    hints: RUFF_CONFIGS,
  },
  {
    ...PYTHON,
    name: 'yapf',
    job: 'format',
    runs: /^yapf\b/,
    oneFile: 'yapf --in-place',
    valued: '--style',
    configs: [[/^\.style\.yapf$/], inPyproject('yapf')],
  },
  {
    ...PYTHON,
    name: 'isort',
    job: 'format',
    runs: /^isort\b/,
    oneFile: 'isort --filter-files',
    valued: '--profile --settings-path --sp -l --line-length',
    package: 'isort',
    sortsImports: true,
  },
  {
    name: 'rustfmt',
    job: 'format',
    ecosystem: 'rust',
    runs: /^(cargo( \+\S+)? fmt|rustfmt)\b/,
    oneFile: 'rustfmt',
    endings: 'rs',
    valued: '--config --config-path',
    configs: [[/^\.?rustfmt\.toml$/]],
    hints: [[/^Cargo\.toml$/]],
  },
  {
    ...GO,
    name: 'gofumpt',
    runs: /^gofumpt\b/,
    oneFile: 'gofumpt -w',
    flags: '-extra',
    configs: [inGolangci('gofumpt')],
  },
  { ...GO, name: 'goimports', runs: /^goimports\b/, oneFile: 'goimports -w', valued: '-local' },
  {
    ...GO,
    name: 'gofmt',
    runs: /^(gofmt|go fmt)\b/,
    oneFile: 'gofmt -w',
    flags: '-s',
    configs: [inGolangci('gofmt')],
    hints: [[/^go\.(mod|work)$/]],
  },
  {
    name: 'mix',
    job: 'format',
    ecosystem: 'other',
    runs: /^mix format\b/,
    oneFile: 'mix format',
    endings: 'ex exs heex',
    configs: [[/^\.formatter\.exs$/]],
    needsFolder: true,
  },
  {
    name: 'dart',
    job: 'format',
    ecosystem: 'other',
    runs: /^dart format\b/,
    oneFile: 'dart format',
    endings: 'dart',
    valued: '-l --line-length',
    hints: [[/^pubspec\.yaml$/]],
  },
  {
    name: 'pint',
    job: 'format',
    ecosystem: 'php',
    runs: /^pint\b/,
    oneFile: 'pint',
    endings: 'php',
    configs: [[/^pint\.json$/]],
    package: 'laravel/pint',
    needsFolder: true,
  },
  {
    name: 'php-cs-fixer',
    job: 'format',
    ecosystem: 'php',
    runs: /^php-cs-fixer (fix|check)\b/,
    oneFile: 'php-cs-fixer fix',
    endings: 'php',
    valued: '--config',
    configs: [[/^\.php-cs-fixer(\.dist)?\.php$/]],
    needsFolder: true,
  },
  {
    name: 'clang-format',
    job: 'format',
    ecosystem: 'other',
    runs: /^clang-format\S*/,
    oneFile: 'clang-format -i',
    endings: 'c h cc cpp cxx hpp',
    valued: '--style -style',
    configs: [[/^\.clang-format$/]],
  },
  {
    name: 'swiftformat',
    job: 'format',
    ecosystem: 'other',
    runs: /^swiftformat\b/,
    oneFile: 'swiftformat',
    endings: 'swift',
    configs: [[/^\.swiftformat$/]],
  },
  {
    name: 'stylua',
    job: 'format',
    ecosystem: 'other',
    runs: /^stylua\b/,
    oneFile: 'stylua',
    endings: 'lua',
    configs: [[/^\.?stylua\.toml$/]],
  },
  {
    name: 'terraform',
    job: 'format',
    ecosystem: 'other',
    runs: /^terraform fmt\b/,
    oneFile: 'terraform fmt',
    endings: 'tf tfvars',
  },
  {
    ...SHELL,
    name: 'shfmt',
    job: 'format',
    runs: /^shfmt\b/,
    oneFile: 'shfmt -w',
    valued: '-i --indent',
    flags: '-s -ci -bn -sr',
  },

  {
    name: 'eslint',
    job: 'lint',
    ecosystem: 'node',
    runs: /^(eslint(_d)?|next lint)\b/,
    oneFile: 'eslint',
    endings: `${SCRIPTS} vue svelte`,
    valued: '-c --config --ignore-path',
    configs: [[/^(\.eslintrc(\.\w+)?|eslint\.config\.\w+)$/], [/^package\.json$/, /"eslintConfig"\s*:/]],
    needsFolder: true,
  },
  {
    ...BIOME,
    job: 'lint',
    runs: /^biome (lint|check|ci)\b(?!.*--linter-enabled[= ]false)/,
    oneFile: 'biome lint --no-errors-on-unmatched',
  },
  {
    name: 'oxlint',
    job: 'lint',
    ecosystem: 'node',
    runs: /^oxlint\b/,
    oneFile: 'oxlint',
    endings: SCRIPTS,
    valued: '-c --config',
    configs: [[/^\.oxlintrc\.json$/]],
    needsFolder: true,
  },
  { name: 'xo', job: 'lint', ecosystem: 'node', runs: /^xo\b/, oneFile: 'xo', endings: SCRIPTS, needsFolder: true },
  {
    name: 'standard',
    job: 'lint',
    ecosystem: 'node',
    runs: /^standard(?!\S)/,
    oneFile: 'standard',
    endings: 'js jsx mjs cjs',
    needsFolder: true,
  },
  { name: 'deno', job: 'lint', ecosystem: 'node', runs: /^deno lint\b/, oneFile: 'deno lint', endings: SCRIPTS },
  {
    ...PYTHON,
    name: 'ruff',
    job: 'lint',
    runs: /^ruff( check\b|(?! (format|--version|clean)))/,
    oneFile: 'ruff check --force-exclude',
    valued: '--config --select --ignore --extend-select --line-length --target-version',
    flags: '--preview',
    configs: RUFF_CONFIGS,
    package: 'ruff',
  },
  {
    ...PYTHON,
    name: 'flake8',
    job: 'lint',
    runs: /^flake8\b/,
    oneFile: 'flake8',
    valued: '--config --max-line-length --select --ignore --extend-ignore',
    configs: [[/^\.flake8$/], [/^(setup\.cfg|tox\.ini)$/, /^\[flake8\]/]],
    package: 'flake8',
    needsFolder: true,
  },
  {
    ...PYTHON,
    name: 'pylint',
    job: 'lint',
    runs: /^pylint\b/,
    oneFile: 'pylint',
    valued: '--rcfile --disable',
    flags: '-E --errors-only',
    configs: [[/^\.?pylintrc$/], inPyproject('pylint')],
    needsFolder: true,
  },
  {
    name: 'standardrb',
    job: 'lint',
    ecosystem: 'ruby',
    runs: /^standardrb\b/,
    oneFile: 'standardrb',
    endings: 'rb rake',
    configs: [[/^\.standard\.yml$/]],
  },
  {
    name: 'rubocop',
    job: 'lint',
    ecosystem: 'ruby',
    runs: /^rubocop\b/,
    oneFile: 'rubocop --force-exclusion',
    endings: 'rb rake',
    configs: [[/^\.rubocop\.yml$/]],
  },
  {
    name: 'phpcs',
    job: 'lint',
    ecosystem: 'php',
    runs: /^phpcs\b/,
    oneFile: 'phpcs',
    endings: 'php',
    valued: '--standard',
    configs: [[/^\.?phpcs\.xml(\.dist)?$/]],
    needsFolder: true,
  },
  {
    name: 'swiftlint',
    job: 'lint',
    ecosystem: 'other',
    runs: /^swiftlint\b/,
    oneFile: 'swiftlint lint',
    endings: 'swift',
    configs: [[/^\.swiftlint\.yml$/]],
  },
  {
    ...SHELL,
    name: 'shellcheck',
    job: 'lint',
    runs: /^shellcheck\b/,
    oneFile: 'shellcheck',
    valued: '-S --severity -e --exclude',
    flags: '-x',
    configs: [[/^\.shellcheckrc$/]],
  },
];
