// Each kind of fault, written in several ways and languages, beside sound hooks that look alike.
import { expect, test } from 'vitest';
import { guardsOf } from '../../support/guards.ts';
import { brief, findingsIn, serious } from '../../support/project.ts';

test.each(guardsOf('variants').map((hook) => [hook.title, hook]))('%s', async (_, { tree, draws }) => {
  const found = serious(await findingsIn(tree)).filter(({ rule }) => rule !== 'program-not-found');
  if (draws.length === 0) expect(brief(found)).toEqual([]);
  else
    expect(
      found.some(({ rule }) => draws.includes(rule)),
      brief(found).join('\n'),
    ).toBe(true);
});
