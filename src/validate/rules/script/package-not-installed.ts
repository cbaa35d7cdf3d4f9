import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hasPythonPackage } from '../../../analysis/python-packages.ts';
import { foldersUpFrom, isFile } from '../../../claude/config/files.ts';
import { NODE_SCRIPT, nodeGuard } from './support/examples.ts';
import { onItsFailure } from './support/on-failure.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const PACKAGE_LISTS = ['package.json', 'pyproject.toml', 'requirements.txt', 'requirements-dev.txt', 'Pipfile'];

/** Whether the project asks for the package, so that only this checkout lacks it. */
function isDeclared(name: string, script: string): boolean {
  const lists = foldersUpFrom(dirname(script)).flatMap((folder) => PACKAGE_LISTS.map((list) => join(folder, list)));
  return lists.some((list) => isFile(list) && readFileSync(list, 'utf8').toLowerCase().includes(name.toLowerCase()));
}

export const packageNotInstalled = scriptRule({
  id: 'package-not-installed',
  summary: 'A script imports a package that is not installed here.',
  explanation:
    'The import fails with exit 1, which Claude Code takes for a broken hook, so a guard lets every call through. A hook that needs only the standard library works on a fresh checkout too. A package that the project declares draws only a hint. Scripts that `uv`, `bun` or `deno` run are not checked.',
  bad: nodeGuard(`const { parse } = require('shell-quote');\n${NODE_SCRIPT}`),
  good: nodeGuard(),
  *judge(hook) {
    const { facts } = hook;
    const { site, env } = hook.configuration;
    for (const { at, name, language, interpreter } of firstOfEach(facts.packages, (one) => one.name)) {
      if (language === 'python' && hasPythonPackage(name, interpreter, site, env) !== false) continue;
      if (language !== 'python' && (env.NODE_PATH ?? site.env.NODE_PATH)) continue;
      const message = `${name} is not installed here, so the script ends with exit 1 before it decides, and Claude Code ${onItsFailure(hook)}. Install it, add its file, or do without it.`;
      yield { at, message, isAboutThisMachine: isDeclared(name, at.in.file) };
    }
  },
});
