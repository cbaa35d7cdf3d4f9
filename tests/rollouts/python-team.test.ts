import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { pathWithout } from '../../src/cases/stubs.ts';
import { sandbox } from '../support/sandbox.ts';
import { lacks, toolPath } from '../support/tools.ts';
import { bash, commit, equip, type, work, write } from './support.ts';

const files = {
  'pyproject.toml': `[project]
name = "calc"
version = "0.1.0"
requires-python = ">=3.9"

[tool.pytest.ini_options]
pythonpath = ["."]

[tool.ruff]
lint.extend-select = ["PTH", "S602"]
`,
  '.gitignore': '.venv\n__pycache__/\n.*_cache/\nlib/\n.env\n',
  '.github/workflows/ci.yml': `on: push
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - run: uv run ruff check .
      - run: uv run ruff format --check .
      - run: uv run pytest
`,
  'calc.py': 'def add(a, b):\n    return a + b\n',
  'test_calc.py': `import unittest

from calc import add


class Calc(unittest.TestCase):
    def test_add(self):
        self.assertEqual(add(1, 2), 3)
`,
};

test.skipIf(lacks('uv', 'ruff'))('a Python team with no Node gets working hooks from a clone', async () => {
  const box = sandbox({ git: true, files });
  box.env.PATH = [dirname(toolPath('uv')), box.env.PATH].join(delimiter);
  box.env.UV_OFFLINE = '1';
  equip(box, { pytest: 'exec python3 -m unittest' });
  await type(box, 'uv lock');
  commit(box);

  const { suggestions } = (await box.hookwright(['suggest', '--json'])).json();
  expect(suggestions.map(({ recipe }) => recipe).sort()).toEqual([
    'format-on-edit',
    'lint-on-edit',
    'protect-files',
    'test-gate',
    'use-runner',
  ]);
  let said = '';
  for (const { add } of suggestions) said += await type(box, `${add} --yes --no-host`);
  expect(said).toContain('Teammates need python3 and uv, and no Hookwright.');
  expect(said).toContain('the real `uv run pytest`. The cases of test-gate use a stub.');
  expect(said).not.toMatch(/\.cjs|note:/);
  expect(await type(box, 'hookwright add dangerous-commands --dry-run')).toContain('dangerous-commands.py');
  await type(box, 'hookwright validate --strict');

  // The team's own CI stays green by following the next steps.
  const [, exclusion] = said.match(/Keep ruff off the hooks.*?`(.*?)`/);
  box.write({ 'pyproject.toml': `${files['pyproject.toml']}${exclusion}\n` });
  await type(box, 'ruff check . && ruff format --check .');
  commit(box);

  const clone = join(box.root, 'clone');
  box.git('clone', '--quiet', '.', clone);
  const PATH = pathWithout(['node', 'nodejs', 'npm', 'npx', 'hookwright'], box.env.PATH, join(box.root, 'path'));
  const steps = [
    bash('command -v node || echo "no node" here'),
    bash('echo changed > uv.lock'),
    bash('ruff --version'),
    write(join(clone, 'messy.py'), 'import os\nx   =   1\n'),
    write(join(clone, 'test_more.py'), files['test_calc.py'].replace('2), 3', '2), 4')),
  ];
  const session = await work(box, clone, steps, { env: { PATH, UV_OFFLINE: '1' } });
  const read = (file) => readFileSync(join(clone, file), 'utf8');
  expect(session.modelSaw('no node here')).toBe(true);
  expect([read('uv.lock'), session.modelSaw('uv.lock is protected')]).toEqual([box.read('uv.lock'), true]);
  expect(JSON.stringify(session.hooks)).toContain('uv run ruff --version');
  expect([read('messy.py'), session.modelSaw('F401')]).toEqual(['import os\n\nx = 1\n', true]);
  expect(session.modelSaw('3 != 4')).toBe(true);
  expect(existsSync(join(clone, '.claude/hooks/hookwright/hook.cjs'))).toBe(false);
});
