import type { FileTree } from '../../rule.ts';
import { findInCode, mentions } from './support/code-search.ts';
import { lines, NODE_SCRIPT, nodeGuard } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const moduleWith = (test: string): FileTree =>
  nodeGuard(
    lines(
      "import { readFileSync, realpathSync } from 'node:fs';",
      "import { fileURLToPath } from 'node:url';",
      `if (${test}) {`,
      NODE_SCRIPT.replace("require('node:fs').", ''),
      '}',
    ),
    'team hooks/guard.mjs',
  );

const URL_TEST =
  /import\.meta\.url *[!=]==? *(`file:\/\/\$\{|["']file:\/\/["'] *\+ *)(process\.)?argv\[1\]|`file:\/\/\$\{(process\.)?argv\[1\]\}` *[!=]==? *import\.meta\.url|import\.meta\.url\)\.pathname *[!=]==? *process\.argv|argv\[1\] *[!=]==? *new URL\(import\.meta\.url\)\.pathname/;

export const mainTestByUrl = scriptRule({
  id: 'main-test-by-url',
  summary: 'A module compares its URL with its path to learn whether it was started.',
  explanation:
    'The two differ under a path with a space, an accent or a link, and on Windows. The script then does nothing and exits 0.',
  bad: moduleWith('import.meta.url === `file://${process.argv[1]}`'),
  good: moduleWith('fileURLToPath(import.meta.url) === realpathSync(process.argv[1])'),
  *judge(hook) {
    const found = findInCode(hook, URL_TEST, 'javascript');
    const isImported = hook.facts.launches.some(({ script, how }) => script === found?.at.in && how === 'imported');
    if (found && !isImported && !mentions(hook, /argv\[1\]\??\.endsWith|import\.meta\.main/))
      yield {
        at: found.at,
        message:
          'Under a path with a space or a link, and on Windows, these differ, and the hook silently does nothing. Compare fileURLToPath(import.meta.url) with realpathSync(process.argv[1]).',
      };
  },
});
