import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

/** A file imports from its own layer and from those below it. */
const LAYERS = [
  'src/cli',
  'src/advise',
  'src/inspect',
  'src/history',
  'src/install',
  'src/recipes',
  'src/repository',
  'src/spec',
  'src/cases',
  'src/validate',
  'src/analysis',
  'src/engines/agents',
  'src/engines/real',
  'src/engines/simulator',
  'src/claude/config',
  'src/support',
  'runtime',
  'src/claude/contract',
];
const CONTRACT = 'src/claude/contract';
/** The script interpreter is recursive, like the languages that it reads: see docs/interpreter.md. */
const INTERPRETER = /^src\/analysis\/(code\/|shell\/|(values|facts)\.ts$)/;

const ROOT = join(import.meta.dirname, '..');
const IMPORT = /^(?:import|export)\s[^;'"`=]*?from '([^']+)'|^import '([^']+)'|\b(?:import|require)\('([^']+)'\)/gm;

const files = ['src', 'runtime']
  .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, `${name}`)))
  .filter((file) => /\.[cm]?[jt]s$/.test(file));

/** Value, type and dynamic imports alike. A relative one becomes a path from the root. */
function importsOf(file: string) {
  return [...readFileSync(join(ROOT, file), 'utf8').matchAll(IMPORT)]
    .map((match) => match[1] ?? match[2] ?? match[3] ?? '')
    .map((name) => (name.startsWith('.') ? join(dirname(file), name) : name));
}

const imports = new Map(files.map((file) => [file, importsOf(file)]));
const inside = (file: string, folder: string) => file.startsWith(`${folder}/`);
const layerOf = (file: string) => LAYERS.findIndex((layer) => inside(file, layer));

function importsWhere(isWrong: (from: string, to: string) => boolean) {
  return [...imports].flatMap(([from, all]) => all.filter((to) => isWrong(from, to)).map((to) => `${from} -> ${to}`));
}

/** The shortest chain of imports that leads from a file back to it. */
function circleThrough(start: string) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    for (const next of imports.get(file) ?? []) {
      if (next === start) return chain;
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
  return [];
}

test('every file is in a layer, and every layer has files', () => {
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  expect(LAYERS.filter((layer) => !files.some((file) => inside(file, layer)))).toEqual([]);
});

test('no import points up the layers', () => {
  expect(importsWhere((from, to) => imports.has(to) && layerOf(to) < layerOf(from))).toEqual([]);
});

test('the runtime imports nothing from src but the contract', () => {
  expect(importsWhere((from, to) => inside(from, 'runtime') && inside(to, 'src') && !inside(to, CONTRACT))).toEqual([]);
});

test('the contract imports nothing that can do I/O', () => {
  const canDoIo = (name: string) =>
    isBuiltin(name) ? !name.startsWith('node:path') : imports.has(name) && !inside(name, CONTRACT);
  expect(importsWhere((from, to) => inside(from, CONTRACT) && canDoIo(to))).toEqual([]);
});

test('no imports run in a circle outside the script interpreter', () => {
  const circles = files
    .filter((file) => !INTERPRETER.test(file))
    .map(circleThrough)
    .filter((circle) => circle.length > 0);
  const distinct = new Map(circles.map((circle) => [circle.toSorted().join(), circle.join(' -> ')]));
  expect([...distinct.values()]).toEqual([]);
});
