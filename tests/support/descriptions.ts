import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rank } from '../../src/advise/rank.ts';
import { wishFrom } from '../../src/advise/routes/route.ts';

const FOLDER = join(import.meta.dirname, '../fixtures/advise');

export const BATCHES = readdirSync(FOLDER).filter((name) => name.endsWith('.tsv'));

/** Each labelled description of a batch, with the place of its right answer in the ranking. */
export function scoreBatch(batch: string) {
  return (readFileSync(join(FOLDER, batch), 'utf8').match(/^[^#\n].*/gm) ?? []).map((row) => {
    const [right = '', description = ''] = row.split('\t');
    const { matches, isClear } = rank(wishFrom(description, 'project'));
    const names = matches.map(({ recipe, route }) => (recipe ?? route).name);
    const place = names.findIndex((name) => right.split('|').includes(name)) + 1 || Number.POSITIVE_INFINITY;
    return { right, description, names, place, isClear };
  });
}
