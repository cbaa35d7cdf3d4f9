import { isToolEvent } from '../../claude/contract/events.ts';
import { filesLoadedBy, readPackageFile } from '../../support/package-files.ts';
import type { HookFile } from '../built-hook.ts';
import { rulesOf } from '../rules.ts';
import { headerLines, type Language } from './language.ts';
import { type Bundle, nodeBody } from './node-body.ts';

/** Not `lib`, which many .gitignore files exclude. */
const RUNTIME_FOLDER = 'hookwright';

/** These files of the runtime, and all that they load. */
function withLoadedFiles(files: readonly string[]): string[] {
  const all = new Set(files);
  for (const file of all) for (const loaded of filesLoadedBy(vendored(file).text)) all.add(loaded);
  return [...all];
}

/** The other two files each export all of hook.cjs too, so that most scripts require only one. */
function withFewestFiles(imports: ReadonlyMap<Bundle, string[]>): Map<Bundle, string[]> {
  const larger = (['shell', 'actions'] as const).find((bundle) => imports.has(bundle));
  const merged = new Map(imports);
  if (!larger) return merged;
  merged.delete('hook');
  return merged.set(larger, [...(imports.get('hook') ?? []), ...(imports.get(larger) ?? [])].sort());
}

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
    const { lines, imports: wanted } = nodeBody(spec);
    const imports = withFewestFiles(wanted);
    const requires = [...imports].map(
      ([bundle, names]) => `const { ${names.join(', ')} } = require('./${RUNTIME_FOLDER}/${bundle}.cjs');`,
    );
    const mayParse =
      !imports.has('shell') &&
      rulesOf(spec).some(({ event, action }) => action.name === 'scaffold' && isToolEvent(event));
    if (mayParse)
      requires.push(`// To see through chains and wrappers, take commandsIn from ./${RUNTIME_FOLDER}/shell.cjs.`);
    const bundles = [...imports.keys(), ...(mayParse ? ['shell'] : [])];
    const header = ['@ts-check', ...headerLines(spec)].map((line) => `// ${line}`);
    return {
      script: [...header, ...requires, '', ...lines, ''].join('\n'),
      runtime: [
        ...withLoadedFiles(bundles.map((name) => `${name}.cjs`)),
        ...bundles.map((name) => `${name}.d.cts`),
        'LICENSES.txt',
      ].map(vendored),
    };
  },
};
