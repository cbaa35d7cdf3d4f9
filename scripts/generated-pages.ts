import { readdirSync } from 'node:fs';
import { join } from 'node:path';

type Pages = Record<string, string>;

/** The text of every generated file by its path, from each module in scripts/docs that exports `pages`. */
export async function generatedPages(): Promise<Pages> {
  const all: Pages = {};
  for (const file of readdirSync(join(import.meta.dirname, 'docs')).filter((name) => name.endsWith('.ts'))) {
    const { pages }: { pages?: () => Pages | Promise<Pages> } = await import(`./docs/${file.slice(0, -3)}.ts`);
    Object.assign(all, await pages?.());
  }
  return all;
}
