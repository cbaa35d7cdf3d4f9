// The tools that recipes know without being told.
import type { FileTool, Runner } from './repository.ts';

export interface Marked {
  /** Files at the top of a project, any of which shows that it uses the tool. */
  markers: readonly string[];
  /** Or this word, in package.json or pyproject.toml. */
  mention?: string;
}

const SCRIPTS = ['*.js', '*.jsx', '*.mjs', '*.cjs', '*.ts', '*.tsx', '*.mts', '*.cts'];
const PYTHON = ['*.py', '*.pyi'];
const BIOME = { markers: ['biome.json', 'biome.jsonc'], files: [...SCRIPTS, '*.json', '*.jsonc', '*.css'] };
const RUFF = { markers: ['ruff.toml', '.ruff.toml', '.ruff_cache'], mention: 'ruff', files: PYTHON };

export const FORMATTERS: readonly (FileTool & Marked)[] = [
  { ...BIOME, command: 'biome format --write --no-errors-on-unmatched {file}' },
  {
    markers: ['.prettierrc', '.prettierrc.json', '.prettierrc.yaml', 'prettier.config.js', 'prettier.config.mjs'],
    mention: 'prettier',
    files: [...SCRIPTS, '*.json', '*.css', '*.scss', '*.html', '*.vue', '*.md', '*.yaml', '*.yml'],
    command: 'prettier --write --ignore-unknown {file}',
  },
  { markers: [], mention: 'black', files: PYTHON, command: 'black --quiet {file}' },
  { ...RUFF, command: 'ruff format --force-exclude {file}' },
  { markers: ['go.mod'], files: ['*.go'], command: 'gofmt -w {file}' },
  { markers: ['Cargo.toml'], files: ['*.rs'], command: 'rustfmt --edition 2021 {file}' },
];

export const LINTERS: readonly (FileTool & Marked)[] = [
  { ...BIOME, command: 'biome lint --no-errors-on-unmatched {file}' },
  {
    markers: ['eslint.config.js', 'eslint.config.mjs', 'eslint.config.ts', '.eslintrc.json', '.eslintrc.js'],
    mention: 'eslint',
    files: SCRIPTS,
    command: 'eslint {file}',
  },
  { ...RUFF, command: 'ruff check --force-exclude {file}' },
  { markers: ['.pre-commit-config.yaml'], files: ['*'], command: 'pre-commit run --files {file}' },
];

export const TEST_COMMANDS: readonly ({ command: string } & Marked)[] = [
  { markers: ['pytest.ini', 'conftest.py'], mention: 'pytest', command: 'pytest -q' },
  { markers: ['Cargo.toml'], command: 'cargo test' },
  { markers: ['go.mod'], command: 'go test ./...' },
  { markers: ['package.json'], command: 'npm run --if-present test' },
];

const PYTHON_PROGRAMS = ['pytest', 'python', 'python3', 'ruff', 'mypy', 'black'];

export const RUNNERS: readonly (Runner & Marked)[] = [
  { markers: ['uv.lock'], runner: 'uv run', programs: PYTHON_PROGRAMS },
  { markers: ['poetry.lock'], runner: 'poetry run', programs: PYTHON_PROGRAMS },
  { markers: ['pdm.lock'], runner: 'pdm run', programs: PYTHON_PROGRAMS },
  { markers: ['Gemfile.lock'], runner: 'bundle exec', programs: ['rspec', 'rubocop', 'rake'] },
  { markers: ['pnpm-lock.yaml'], runner: 'pnpm exec', programs: ['tsc', 'eslint', 'prettier', 'vitest', 'jest'] },
];
