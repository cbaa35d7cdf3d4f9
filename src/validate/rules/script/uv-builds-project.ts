import { join } from 'node:path';
import { PYTHON_MODULES } from '../../../analysis/code/python-names.ts';
import { isFile } from '../../../claude/config/files.ts';
import type { FileTree } from '../../rule.ts';
import { checkIn } from './support/checkers.ts';
import { allInCode, findInCode } from './support/code-search.ts';
import { anchored, PYTHON_FILE, pythonGuard, withCommand } from './support/examples.ts';
import { belongsToProject } from './support/paths.ts';
import { scriptRule } from './support/script-rule.ts';

const runBy = (runner: string): FileTree => ({
  ...pythonGuard(),
  ...withCommand(`${runner} ${anchored(PYTHON_FILE)}`),
  'pyproject.toml': '[project]\nname = "shop"\nversion = "1"\n',
});

export const uvBuildsProject = scriptRule({
  id: 'uv-builds-project',
  summary: '`uv run` installs the project before it starts a hook that does not need it.',
  explanation:
    'In a folder with a `pyproject.toml`, `uv run` first resolves and installs that project. When that fails, uv exits 2, which blocks, or 1, which skips the guard. Add `--no-project`, or give the script a `# /// script` block.',
  bad: runBy('uv run'),
  good: runBy('uv run --no-project'),
  proof: undefined,
  *judge(hook) {
    const found = findInCode(hook, /\buv run\b.*/);
    const script = hook.facts.launches.find(({ language }) => language === 'python')?.script;
    if (!found || !script || /--(no-project|script|no-sync|project|directory)\b| -s /.test(found.match[0])) return;
    if (!/\.py\b/.test(found.match[0]) && !script.shebang?.includes('uv')) return;
    if (/^# \/\/\/ script/m.test(script.text) && !/ python[\d.]* /.test(found.match[0])) return;
    const needsProject =
      allInCode(hook, /^[ \t]*(?:import|from) (\w+)/m, 'python').some(
        ({ match }) => !PYTHON_MODULES.has(match[1] ?? ''),
      ) || hook.facts.commands.some((command) => checkIn(command) || /^(ruff|black)$/.test(command.name));
    if (needsProject || (belongsToProject(hook) && !isFile(join(hook.configuration.site.projectDir, 'pyproject.toml'))))
      return;
    yield {
      at: found.at,
      message:
        'uv run first installs the project that Claude is in, so the hook fails whenever that does not build. This script needs none of it: add --no-project.',
    };
  },
});
