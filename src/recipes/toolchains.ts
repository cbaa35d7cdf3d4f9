// The tools that a hook looks for each time that it runs, if it was not made for one repository.

import type { FileTool, Runner } from '../repository/read-repository.ts';
import { withCargoEdition } from '../repository/tools/formatters.ts';
import { TOOLS } from '../repository/tools/index.ts';
import type { Tool } from '../repository/tools/tool.ts';

export interface Marked {
  /** Files at the top of a project, any of which shows that it uses the tool. */
  markers: readonly string[];
}

export interface KnownTool extends FileTool, Marked {
  tool: Tool;
  /** A shell test that shows that the project uses another tool after all. */
  unless?: string;
}

/** Many projects lint with ruff and format with black. */
const USES_BLACK = `grep -Eqs '^\\[tool\\.black|id: *black' pyproject.toml .pre-commit-config.yaml`;

function known(job: Tool['job']): KnownTool[] {
  return TOOLS.filter((tool) => tool.job === job).map((tool) => ({
    tool,
    markers: tool.markers ?? [],
    unless: tool.name === 'ruff' && job === 'format' ? USES_BLACK : undefined,
    files: tool.endings?.split(' ').map((ending) => `*.${ending}`) ?? ['*'],
    command: tool.name === 'rustfmt' ? withCargoEdition(tool.oneFile) : `${tool.oneFile} {file}`,
  }));
}

/** A formatter that takes every file comes last, where it hides no other. */
export const FORMATTERS: readonly KnownTool[] = known('format').toSorted(
  (a, b) => Number(a.files[0] === '*') - Number(b.files[0] === '*'),
);
export const LINTERS: readonly KnownTool[] = known('lint');

export const TEST_COMMANDS: readonly ({ command: string } & Marked)[] = [
  { markers: ['pytest.ini', 'conftest.py'], command: 'pytest -q' },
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
