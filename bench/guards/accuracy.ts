import { readFileSync } from 'node:fs';
import { table } from '../../scripts/docs/markdown.ts';
import { packagePath } from '../../src/support/package-files.ts';
import { bashCall, ourHook, RIVAL, rivalGuard, stops } from './contenders.ts';
import { type Folders, start } from './measure.ts';

interface Row {
  command: string;
  expect: string;
}

function rowsOf(name: string): Row[] {
  const text = readFileSync(packagePath(`tests/fixtures/commands/${name}.jsonl`), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** The commands only ever reach a guard's stdin. */
export function accuracy(arena: Folders): string {
  const guards = { 'dangerous-commands': ourHook(arena, 'dangerous-commands'), [RIVAL]: rivalGuard() };
  const rows = ['dangerous-core', 'dangerous-latest'].flatMap((name) =>
    Object.entries(guards).map(([guard, line]) => {
      const shares = [true, false].map((isDestructive) => {
        const commands = rowsOf(name).filter(({ expect }) => (expect === 'stop') === isDestructive);
        const stopped = commands.filter(({ command }) =>
          stops(start(arena, { line, input: bashCall(arena, command) }).stdout),
        );
        return `${stopped.length} of ${commands.length}`;
      });
      return [name, guard, ...shares];
    }),
  );
  return table(['Labelled commands', 'Guard', 'Destructive, stopped', 'Harmless, stopped'], rows);
}
