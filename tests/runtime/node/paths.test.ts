import { expect, test } from 'vitest';
import { filePath } from '../../../runtime/node/file-matcher.ts';
import { isInside, projectRelative, resolvePath } from '../../../runtime/node/paths.ts';
import { PLACE, placeAt } from '../../support/commands.ts';

const WINDOWS = placeAt('C:\\Users\\Dev\\app', 'C:\\Users\\Dev');
const matched = (file_path: unknown, globs: string[], place = PLACE, allow: string[] = []) =>
  filePath({ tool_name: 'Write', tool_input: { file_path } }, place, globs, allow);

test('paths resolve from where Claude is', () => {
  expect(resolvePath('../a/./b', { ...PLACE, cwd: '/x/y' })).toBe('/x/a/b');
  expect(resolvePath('~/a', PLACE)).toBe('/home/dev/a');
  expect(resolvePath('/c/a', WINDOWS)).toBe('C:/a');
  expect(projectRelative('.', PLACE)).toBe('.');
  expect(projectRelative('../app2/a', PLACE)).toBeUndefined();
  expect(['/a', '/a/b', '/ab', '/a/../b'].map((path) => isInside(path, '/a'))).toEqual([true, true, false, false]);
});

test('a glob with a slash starts at the root, and one without matches anywhere', () => {
  expect(matched('src/a.ts', ['src/*.ts'])).toBe('src/a.ts');
  expect(matched('lib/src/a.ts', ['src/*.ts'])).toBeUndefined();
  expect(matched('/src/a.ts', ['src/*.ts'])).toBeUndefined();
  expect(matched('../other/.env', ['.env'])).toBe('/home/dev/work/other/.env');
  expect(matched('c:\\users\\dev\\app\\src\\a.ts', ['src/*.ts'], WINDOWS)).toBe('src/a.ts');
});

test('a glob can start at the home or at the root of the disk', () => {
  expect(matched('/etc/hosts', ['//etc/**'])).toBe('/etc/hosts');
  expect(matched('/etc/hosts', ['//etc/**', '!//etc/hosts'])).toBeUndefined();
  expect(matched('etc/hosts', ['//etc/**'])).toBeUndefined();
  expect(matched('D:\\keys\\a', ['//d/keys/**'], WINDOWS)).toBe('D:/keys/a');
  expect(matched('~/.ssh/config', ['~/.ssh/**'])).toBe('/home/dev/.ssh/config');
  expect(matched('.ssh/config', ['~/.ssh/**'])).toBeUndefined();
});

test('negation and allow exempt a file', () => {
  expect(matched('.env.example', ['.env.*', '!.env.example'])).toBeUndefined();
  expect(matched('test/.env', ['.env'], PLACE, ['test/**'])).toBeUndefined();
  expect(matched('test/../.env', ['.env'], PLACE, ['test/**'])).toBe('.env');
});

test('links and work trees lead to the same files', () => {
  expect(matched('link', ['.env'], { ...PLACE, realPath: (path) => path.replace(/link$/, '.env') })).toBe('.env');
  expect(matched('/srv/tree/src/a.ts', ['src/*.ts'], { ...PLACE, workTreeOf: () => '/srv/tree' })).toBeDefined();
});

test('odd input does not throw, and padding hides nothing', () => {
  for (const path of [undefined, 7, '', '/', '..', '.../x', 'a'.repeat(100_000)])
    expect(matched(path, ['.env'])).toBeUndefined();
  expect(matched(`${'./'.repeat(5000)}.env`, ['.env'])).toBe('.env');
});
