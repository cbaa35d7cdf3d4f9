import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventsNamedIn } from '../../src/advise/event-phrases.ts';
import { optionsSaid } from '../../src/advise/options-from-description.ts';
import { nameOf, rank } from '../../src/advise/rank.ts';
import { wishFrom } from '../../src/advise/routes/route.ts';
import { ANY_REPOSITORY } from '../../src/repository/read-repository.ts';

const FOLDER = join(import.meta.dirname, '../fixtures/advise');

export const BATCHES = readdirSync(FOLDER).map((name) => join(FOLDER, name));

/** The lines of a file of `wish TAB label`. A label has names of recipes or routes, `other` or `none`, joined by `|`. */
export function labelledWishes(file: string) {
  return (readFileSync(file, 'utf8').match(/^[^#\r\n].*/gm) ?? []).map((row) => {
    const [wish = '', label = ''] = row.split('\t');
    return { wish, right: label.trim().split('|') };
  });
}

/** Each wish of a batch, with what would be taken for it unasked. */
export function scoreBatch(file: string) {
  return labelledWishes(file).map(({ wish: description, right }) => {
    const wish = wishFrom(description, 'project');
    const { matches, isClear, unplaced } = rank(wish);
    const { recipe } = matches[0] ?? {};
    const options =
      recipe && optionsSaid(recipe, { ...wish, events: eventsNamedIn(description), repository: ANY_REPOSITORY });
    const names = matches.map(nameOf);
    return { description, right, names, taken: isClear ? names[0] : undefined, unplaced, options };
  });
}
