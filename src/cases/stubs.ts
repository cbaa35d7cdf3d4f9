import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { shellWord } from '../support/shell-quote.ts';
import type { Case } from './case-schema.ts';
import { filesUnder } from './paths.ts';

type Stub = Exclude<NonNullable<Case['stubs']>[string], 'missing'>;

const logFolder = (logs: string, name: string): string => join(logs, encodeURIComponent(name));

/** A program that records its arguments and gives a fixed answer. It needs nothing on PATH. */
export function stubScript(name: string, { exit = 0, stdout = '', stderr = '' }: Stub, logs: string): string {
  mkdirSync(logFolder(logs, name), { recursive: true });
  return [
    '#!/bin/sh',
    `printf '%s\\0' "$@" > ${shellWord(logFolder(logs, name))}/$$`,
    `printf %s ${shellWord(stdout)}`,
    `printf %s ${shellWord(stderr)} >&2`,
    `exit ${exit}\n`,
  ].join('\n');
}

/** The arguments of each run of a stub. Undefined when there is no such stub. */
export function runsOf(name: string, logs: string): string[][] | undefined {
  const folder = logFolder(logs, name);
  if (!existsSync(folder)) return undefined;
  return readdirSync(folder).map((run) => readFileSync(join(folder, run), 'utf8').split('\0').slice(0, -1));
}

/** Each run of any stub, as its name and its arguments. */
export function allRuns(logs: string): string[][] {
  const names = readdirSync(logs).map(decodeURIComponent);
  return names.flatMap((name) => (runsOf(name, logs) ?? []).map((run) => [name, ...run]));
}

/** Returns the runs so far, and clears the logs. */
export function takeRuns(logs: string): string[][] {
  const runs = allRuns(logs);
  for (const log of filesUnder(logs)) rmSync(log);
  return runs;
}

/** A PATH without these programs: a folder that has one is replaced by a folder of links to its other programs. */
export function pathWithout(programs: readonly string[], path: string, scratch: string): string {
  const folders = [...new Set(path.split(delimiter).filter(Boolean))];
  const shadows = folders.map((folder, at) => {
    if (!programs.some((program) => existsSync(join(folder, program)))) return folder;
    const shadow = join(scratch, String(at));
    mkdirSync(shadow, { recursive: true });
    for (const name of readdirSync(folder)) {
      if (!programs.includes(name)) symlinkSync(resolve(folder, name), join(shadow, name));
    }
    return shadow;
  });
  return shadows.join(delimiter);
}
