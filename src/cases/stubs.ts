import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';
import { findProgram } from '../support/find-program.ts';
import { isInside } from '../support/is-inside.ts';
import { shellWord } from '../support/shell-quote.ts';
import type { Case } from './case-schema.ts';
import { filesUnder, link } from './paths.ts';

type Stub = Exclude<NonNullable<Case['stubs']>[string], 'missing'>;

const logFolder = (logs: string, name: string): string => join(logs, encodeURIComponent(name));

/** A program that records its arguments and gives a fixed answer. It needs nothing on PATH. */
function stubScript(name: string, { exit = 0, stdout = '', stderr = '' }: Stub, logs: string): string {
  return [
    '#!/bin/sh',
    `printf '%s\\0' "$@" > ${shellWord(logFolder(logs, name))}/$$`,
    `printf %s ${shellWord(stdout)}`,
    `printf %s ${shellWord(stderr)} >&2`,
    `exit ${exit}\n`,
  ].join('\n');
}

/** The same in JavaScript. */
function stubForNode(name: string, { exit = 0, stdout = '', stderr = '' }: Stub, logs: string): string {
  return `const [folder, stdout, stderr] = ${JSON.stringify([logFolder(logs, name), stdout, stderr])};
require('fs').writeFileSync(folder + '/' + process.pid, process.argv.slice(2).join('\\0') + '\\0');
process.stdout.write(stdout);
process.stderr.write(stderr);
process.exitCode = ${exit};\n`;
}

/** The files of a stub, by name. On Windows only Git's sh can start the script, and all else looks for a .cmd file. */
export function stubFiles(name: string, stub: Stub, logs: string): [string, string][] {
  mkdirSync(logFolder(logs, name), { recursive: true });
  const script: [string, string] = [name, stubScript(name, stub, logs)];
  if (process.platform !== 'win32') return [script];
  return [
    script,
    [`${name}.cmd`, `@"${process.execPath}" "%~dp0${basename(name)}.stub.cjs" %*\r\n`],
    [`${name}.stub.cjs`, stubForNode(name, stub, logs)],
  ];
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
    if (!programs.some((program) => findProgram(program, { PATH: folder }))) return folder;
    // Windows' own folder is too large to copy, and what a hook needs of it is found without PATH.
    if (process.env.SystemRoot && isInside(process.env.SystemRoot, folder)) return '';
    const shadow = join(scratch, String(at));
    mkdirSync(shadow, { recursive: true });
    for (const name of readdirSync(folder)) {
      const program = process.platform === 'win32' ? name.toLowerCase().replace(/\.(com|exe|bat|cmd|ps1)$/, '') : name;
      if (!programs.includes(program)) link(resolve(folder, name), join(shadow, name));
    }
    return shadow;
  });
  return shadows.join(delimiter);
}
