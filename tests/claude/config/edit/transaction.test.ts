import { chmodSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyChanges, withLock } from '../../../../src/claude/config/edit/transaction.ts';
import { sandbox } from '../../../support/sandbox.ts';

const change = (box, name, before, after) => ({
  path: box.path(name),
  before: before && Buffer.from(before),
  after: after && Buffer.from(after),
});

test('a file keeps its mode, and a symlink stays one, even a dangling one', () => {
  const box = sandbox({ files: { 'real.json': 'old' } });
  chmodSync(box.path('real.json'), 0o600);
  symlinkSync('real.json', box.path('link.json'));
  symlinkSync('later.json', box.path('dangling.json'));
  applyChanges(box.projectDir, [
    change(box, 'link.json', 'old', 'new'),
    change(box, 'dangling.json', undefined, 'made'),
  ]);
  expect([box.read('real.json'), box.read('later.json')]).toEqual(['new', 'made']);
  expect(statSync(box.path('real.json')).mode & 0o777).toBe(0o600);
  expect(['link.json', 'dangling.json'].map((name) => lstatSync(box.path(name)).isSymbolicLink())).toEqual([
    true,
    true,
  ]);
});

test('a failure takes back the earlier changes', () => {
  const box = sandbox({ files: { changed: 'old', deleted: 'old', 'in-the-way': 'a file' } });
  const changes = [
    change(box, 'changed', 'old', 'new'),
    change(box, 'deleted', 'old', undefined),
    change(box, 'new/folder/file', undefined, 'new'),
    change(box, 'in-the-way', 'not what is there', 'new'),
  ];
  expect(() => applyChanges(box.projectDir, changes)).toThrow(/in-the-way.*Nothing was changed/);
  expect(readdirSync(box.projectDir).sort()).toEqual(['changed', 'deleted', 'in-the-way']);
  expect([box.read('changed'), box.read('deleted')]).toEqual(['old', 'old']);
});

test("another program's write since the plan is not lost", () => {
  const box = sandbox({ files: { file: 'theirs' } });
  expect(() => applyChanges(box.projectDir, [change(box, 'file', 'old', 'new')])).toThrow(/Another program/);
  expect(box.read('file')).toBe('theirs');
});

test('the lock of a killed process is taken over, and released', async () => {
  const box = sandbox();
  mkdirSync(box.path('.hookwright.lock'));
  utimesSync(box.path('.hookwright.lock'), 1, 1);
  expect(await withLock(box.projectDir, () => 'done')).toBe('done');
  expect(readdirSync(box.projectDir)).toEqual([]);
});
