import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/sandbox.ts';

const MANUAL = readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`);
const proseOf = (file) => readFileSync(file, 'utf8').replace(/^```[\s\S]*?^```$/gm, '');
const anchorsOf = (file) =>
  [...proseOf(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', ...MANUAL])('the links of %s lead somewhere', (page) => {
  const file = join(ROOT, page);
  const broken = [...proseOf(file).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? resolve(dirname(file), path) : file;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the README lists every page', () => {
  const readme = proseOf(join(ROOT, 'README.md'));
  expect(MANUAL.filter((page) => !readme.includes(`(${page})`))).toEqual([]);
});
