// How often the right recipe or route is among the first three. With `--misses`, it lists the others.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rank } from '../src/advise/rank.ts';
import { wishFrom } from '../src/advise/routes/route.ts';

const FOLDER = join(import.meta.dirname, '../tests/fixtures/advise');

for (const file of readdirSync(FOLDER).filter((name) => name.endsWith('.tsv'))) {
  const rows = readFileSync(join(FOLDER, file), 'utf8').match(/^[^#\n].*/gm) ?? [];
  const places = rows.map((row) => {
    const [right = '', description = ''] = row.split('\t');
    const names = rank(wishFrom(description, 'project')).map(({ recipe, route }) => (recipe ?? route).name);
    const place = names.findIndex((name) => right.split('|').includes(name)) + 1 || Number.POSITIVE_INFINITY;
    if (place > 1 && process.argv.includes('--misses')) console.log(`  ${place} ${row} -> ${names.slice(0, 3)}`);
    return place;
  });
  const within = (most: number): number => places.filter((place) => place <= most).length;
  console.log(`${file}: of ${rows.length}, ${within(1)} first and ${within(3)} in the top three`);
}
