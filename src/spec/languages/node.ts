import { isToolEvent } from '../../claude/contract/events.ts';
import { rulesOf } from '../rules.ts';
import { headerLines, type Language } from './language.ts';
import { nodeBody } from './node-body.ts';
import type { Bundle } from './node-bundles.ts';
import { RUNTIME_FOLDER, runtimeFor } from './vendored.ts';

/** The other two files each export all of hook.cjs too, so that most scripts require only one. */
function withFewestFiles(imports: ReadonlyMap<Bundle, string[]>): Map<Bundle, string[]> {
  const larger = (['shell', 'actions'] as const).find((bundle) => imports.has(bundle));
  const merged = new Map(imports);
  if (!larger) return merged;
  merged.delete('hook');
  return merged.set(larger, [...(imports.get('hook') ?? []), ...(imports.get(larger) ?? [])].sort());
}

export const node: Language = {
  extension: '.cjs',
  launcher: ['node'],
  needs: [],
  startCost: 'one Node process (about 50 ms)',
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
    const header = ['@ts-check', ...headerLines(spec)].map((line) => `// ${line}`);
    const script = [...header, ...requires, '', ...lines, ''].join('\n');
    const isScaffold = spec.rules.some((rule) => rule.do.scaffold);
    return { script, runtime: runtimeFor('hook.cjs', script, isScaffold) };
  },
};
