// How often the right recipe or route is among the first three. With `--misses`, it lists those where it is not first.
import { BATCHES, scoreBatch } from '../tests/support/descriptions.ts';

for (const batch of BATCHES) {
  const rows = scoreBatch(batch);
  for (const { place, isClear, right, description, names } of process.argv.includes('--misses') ? rows : []) {
    if (place > 1)
      console.log(`  ${place}${isClear ? ', clear' : ''}: ${right}: ${description} -> ${names.slice(0, 3)}`);
  }
  const within = (most: number, among: typeof rows = rows): number => among.filter(({ place }) => place <= most).length;
  const clear = rows.filter(({ isClear }) => isClear);
  console.log(
    `${batch}: of ${rows.length}, ${within(1)} first and ${within(3)} in the top three; ${within(1, clear)} right of ${clear.length} clear`,
  );
}
