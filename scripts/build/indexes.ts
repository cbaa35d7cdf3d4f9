// Writes the lists that nobody keeps by hand: the rules, the spec's definitions, their runtime functions, and the
// hints of the secret patterns.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import secrets from '../../runtime/secret-patterns.json' with { type: 'json' };
import { type Bundle, bundleOf } from '../../src/spec/languages/node-bundles.ts';

function writeList(file: string, lines: string[]): void {
  writeFileSync(file, ['// Written by `npm run build`. Do not edit.', ...lines, ''].join('\n'));
}

/** Reads the files as text, since a rule can import a list that is not written yet. */
function ruleExports(folder: string): string[] {
  const files = readdirSync(`src/validate/rules/${folder}`).filter((file) => file.endsWith('.ts'));
  return files.sort().flatMap((file) => {
    const text = readFileSync(`src/validate/rules/${folder}/${file}`, 'utf8');
    const rules = text.matchAll(/^export const (\w+)(: LintRule =| = \w+Rule\()/gm);
    return Array.from(rules, ([, name]) => `export { ${name} } from './${folder}/${file}';`);
  });
}

function secretHints(): string {
  const hintsOf = (isAnyCase: boolean): string => {
    const rows = secrets.patterns.filter(({ use, ignoreCase = false }) => use !== 'log' && ignoreCase === isAnyCase);
    return [...new Set(rows.flatMap(({ hints }) => hints.split(' ')))].join(' ');
  };
  return `export const HINTS = ${JSON.stringify({ exact: hintsOf(false), anyCase: hintsOf(true) }, null, 2)};`;
}

export async function writeIndexes(): Promise<void> {
  writeList('runtime/node/secret-hints.generated.ts', [secretHints()]);
  writeList('src/validate/rules/index.generated.ts', ['config', 'script'].flatMap(ruleExports));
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
