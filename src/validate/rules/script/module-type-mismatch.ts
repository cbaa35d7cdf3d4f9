import { dirname, join } from 'node:path';
import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import type { TextFile } from '../../../analysis/source-positions.ts';
import { foldersUpFrom, isFile } from '../../../claude/config/files.ts';
import { isInside } from '../../../support/is-inside.ts';
import { NODE_SCRIPT, nodeGuard } from './support/examples.ts';
import { onItsFailure } from './support/on-failure.ts';
import { isOptional } from './support/paths.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const MODULE_PACKAGE = { 'package.json': { type: 'module' } };

/** A plugin is installed without the repository around it, so a package.json there decides nothing for its users. */
function isTypedFromOutside({ configured }: AnalysedHook, { file, text }: TextFile): boolean {
  const { pluginRoot } = configured.source;
  if (!pluginRoot || !file.endsWith('.js') || (/^(im|ex)port /m.test(text) && /\brequire\(|__dirname/.test(text)))
    return false;
  const inside = foldersUpFrom(dirname(file)).filter((folder) => isInside(pluginRoot, folder));
  return inside.length > 0 && !inside.some((folder) => isFile(join(folder, 'package.json')));
}

export const moduleTypeMismatch = scriptRule({
  id: 'module-type-mismatch',
  severity: 'error',
  summary: 'A Node script uses `require` in an ES module, or `import` in CommonJS.',
  explanation:
    'Node takes a `.js` file for an ES module when the nearest `package.json` says `"type": "module"`, and then `require` and `__dirname` do not exist. The script ends with exit 1, and Claude Code goes on without it. Name the file `.cjs` for `require`, or `.mjs` for `import`.',
  bad: { ...nodeGuard(NODE_SCRIPT, '.claude/hooks/guard.js'), ...MODULE_PACKAGE },
  good: { ...nodeGuard(), ...MODULE_PACKAGE },
  *judge(hook) {
    const { facts } = hook;
    for (const mismatch of firstOfEach(facts.moduleMismatches, ({ at }) => at.in)) {
      const { at, written, isCaught } = mismatch;
      if (isCaught && /\bimport\(/.test(at.in.text)) continue;
      const [type, ending] = /import|await/.test(written) ? ['CommonJS', '.mjs'] : ['an ES module', '.cjs'];
      const advice =
        /^import\b|^\S.*\bawait\b/m.test(at.in.text) && ending === '.cjs'
          ? 'Use import and import.meta throughout.'
          : `Name it ${at.in.file.endsWith('ts') ? ending.replace('j', 't') : ending}.`;
      const message = `Node loads this file as ${type}, where ${written} does not exist, so it fails and Claude Code ${onItsFailure(hook)}. ${advice}`;
      const gravity = isOptional(mismatch) || isCaught ? 'warning' : 'error';
      yield { at, message, severity: isTypedFromOutside(hook, at.in) ? 'info' : gravity };
    }
  },
});
