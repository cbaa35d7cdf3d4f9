// Writes the lists that nobody keeps by hand: the spec's definitions, and the runtime functions that they name.
import { readdirSync, writeFileSync } from 'node:fs';
import { type Bundle, bundleOf } from '../../src/spec/languages/node-bundles.ts';

function writeList(file: string, lines: string[]): void {
  writeFileSync(file, ['// Written by `npm run build`. Do not edit.', ...lines, ''].join('\n'));
}

export async function writeIndexes(): Promise<void> {
  const exports: Record<Bundle, Set<string>> = { hook: new Set(), shell: new Set(), actions: new Set() };
  for (const folder of ['src/spec/conditions', 'src/spec/actions']) {
    const lines: string[] = [];
    for (const file of readdirSync(folder).sort()) {
      if (!file.endsWith('.ts') || file.endsWith('.generated.ts')) continue;
      const definitions: Record<string, { nodeFunction?: { name: string; module: string } }> = await import(
        `../../${folder}/${file}`
      );
      lines.push(`export { ${Object.keys(definitions).join(', ')} } from './${file}';`);
      for (const { name, module } of Object.values(definitions).flatMap(({ nodeFunction }) => nodeFunction ?? []))
        exports[bundleOf(module)].add(`export { ${name} } from '../${module}';`);
    }
    writeList(`${folder}/index.generated.ts`, lines);
  }
  for (const [bundle, lines] of Object.entries(exports))
    writeList(`runtime/node/entries/${bundle}.generated.ts`, [...lines].sort());
}
