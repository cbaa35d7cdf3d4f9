import { hasPythonPackage } from '../../../analysis/python-packages.ts';
import { NODE_SCRIPT, nodeGuard } from './support/examples.ts';
import { onItsFailure } from './support/on-failure.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

export const packageNotInstalled = scriptRule({
  id: 'package-not-installed',
  summary: 'A script imports a package that is not installed here.',
  explanation:
    'The import fails with exit 1, which Claude Code takes for a broken hook, so a guard lets every call through. A hook that needs only the standard library works on a fresh checkout too. Scripts that `uv`, `bun` or `deno` run are not checked.',
  bad: nodeGuard(`const { parse } = require('shell-quote');\n${NODE_SCRIPT}`),
  good: nodeGuard(),
  *judge(hook) {
    const { facts } = hook;
    const { site, env } = hook.configuration;
    for (const { at, name, language, interpreter } of firstOfEach(facts.packages, (one) => one.name)) {
      if (language === 'python' && hasPythonPackage(name, interpreter, site, env) !== false) continue;
      if (language !== 'python' && (env.NODE_PATH ?? site.env.NODE_PATH)) continue;
      const message = `${name} is not installed here, so the script ends with exit 1 before it decides, and Claude Code ${onItsFailure(hook)}. Install it, or do without it.`;
      yield { at, message };
    }
  },
});
