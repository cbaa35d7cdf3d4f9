import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isListed } from '../../../runtime/node/globs.ts';
import { sandbox } from '../../support/sandbox.ts';

const joined = (...names) =>
  fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 3 }).map((all) => all.join('/'));
const glob = fc
  .tuple(fc.constantFrom('', '', '!'), fc.constantFrom('', '', '/'), joined('a', 'b', '*', '**', '*.c', '[ab]', '?.c'))
  .chain((start) => fc.constantFrom('', '', '/').map((end) => start.join('') + end));

test('globs match the files that git ignores for them', async () => {
  const box = sandbox({ git: true });
  const paths = [...new Set(fc.sample(joined('a', 'b', 'a.c', 'xy.c'), 60))];
  for (const globs of fc.sample(fc.array(glob, { minLength: 1, maxLength: 3 }), 150)) {
    box.write({ '.gitignore': globs.join('\n') });
    const { stdout } = await box.run('git', ['check-ignore', ...paths]);
    expect(
      paths.filter((path) => isListed(path, globs)),
      globs.join(' '),
    ).toEqual(stdout.split('\n').filter(Boolean));
  }
});
