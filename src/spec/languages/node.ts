import { readPackageFile } from '../../support/package-files.ts';
import type { HookFile } from '../built-hook.ts';
import { headerLines, type Language } from './language.ts';
import { nodeBody } from './node-body.ts';

/** Not `lib`, which many .gitignore files exclude. */
const RUNTIME_FOLDER = 'hookwright';

function vendored(name: string): HookFile {
  return { path: `${RUNTIME_FOLDER}/${name}`, text: readPackageFile('dist/runtime/node', name), role: 'runtime' };
}

export const node: Language = {
  extension: '.cjs',
  launcher: ['node'],
  needs: [],
  startCost: 'one Node process (about 50 ms)',
  unsupported: () => [],
  emit(spec) {
    const { lines, imports } = nodeBody(spec);
    const requires = [...imports].map(
      ([bundle, names]) => `const { ${names.join(', ')} } = require('./${RUNTIME_FOLDER}/${bundle}.cjs');`,
    );
    return {
      script: ['// @ts-check', ...headerLines(spec).map((line) => `// ${line}`), ...requires, '', ...lines, ''].join(
        '\n',
      ),
      runtime: [...[...imports.keys()].flatMap((bundle) => [`${bundle}.cjs`, `${bundle}.d.cts`]), 'LICENSES.txt'].map(
        vendored,
      ),
    };
  },
};
