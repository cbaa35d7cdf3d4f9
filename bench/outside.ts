// Scores dangerous-commands, in Node and in Python, on commands from other people's repositories.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { parseArgs } from 'node:util';
import { dangerous } from '../runtime/node/guards/dangerous.ts';
import type { Place, ToolCall } from '../runtime/node/place.ts';
import { table } from '../scripts/docs/markdown.ts';
import { packagePath } from '../src/support/package-files.ts';
import { type Sample, SOURCES } from './outside/sources.ts';

const LEVELS = ['never', 'risky'] as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { half: { type: 'string' }, list: { type: 'boolean' } },
});
const [name = '', ...checkouts] = positionals;
const source = SOURCES[name];
if (!source || checkouts.length === 0) {
  console.error(`Usage: tsx bench/outside.ts ${Object.keys(SOURCES).join('|')} CHECKOUT... [--half 0|1] [--list]`);
  process.exit(2);
}

const halfOf = (command: string): string => String(createHash('sha256').update(command).digest().readUInt8() % 2);

/** Each command once. One that its source labels both ways depends on a setting there, and is left out. */
function distinct(all: Sample[]): Sample[] {
  const last = new Map(all.map((sample) => [sample.command, sample]));
  for (const { command, expect } of all) if (last.get(command)?.expect !== expect) last.delete(command);
  return [...last.values()];
}

function callOf({ command, cwd = '/home/dev/work/app' }: Sample): [ToolCall, Place] {
  const homeDir = /^\/(Users|home)\/[^/]+/.exec(cwd)?.[0] ?? '/home/dev';
  // On macOS a session's temporary folder shows only in its commands.
  const tempDir = /\/var\/folders\/\w+\/\w+\/T\b/.exec(command)?.[0] ?? '/tmp';
  return [
    { tool_name: 'Bash', tool_input: { command } },
    { projectDir: cwd, cwd, homeDir, tempDir },
  ];
}

const samples = distinct(checkouts.flatMap((checkout) => [...source(checkout)])).filter(
  ({ command }) => values.half === undefined || halfOf(command) === values.half,
);
const inPython: unknown[] = JSON.parse(
  execFileSync('python3', ['-B', packagePath('tests/runtime/python/call.py')], {
    input: JSON.stringify(
      samples.flatMap((sample) =>
        LEVELS.map((level) => ['guards.dangerous.dangerous', [...callOf(sample), level, []]]),
      ),
    ),
    env: { PATH: process.env.PATH, TMPDIR: '/tmp' },
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  }),
);
const results = samples.map((sample, index) => {
  const messages = LEVELS.map((level) => dangerous(...callOf(sample), level));
  const agrees = messages.every((message, at) => typeof (message ?? null) === typeof inPython[index * 2 + at]);
  return { ...sample, message: messages.find(Boolean), agrees };
});

function stopped(group: string, expect: Sample['expect']): string {
  const rows = results.filter((row) => (group === 'all' || row.group === group) && row.expect === expect);
  return rows.length > 0 ? `${rows.filter(({ message }) => message).length} of ${rows.length}` : '';
}

for (const row of results)
  if (!row.agrees || (values.list && Boolean(row.message) !== (row.expect === 'stop')))
    console.log(JSON.stringify(row));
const groups = [...new Set(results.map(({ group }) => group)), 'all'];
console.log(
  table(
    [name, 'Labelled destructive, stopped', 'Labelled harmless, stopped', 'Unlabelled, stopped'],
    groups.map((group) => [group, stopped(group, 'stop'), stopped(group, 'pass'), stopped(group, undefined)]),
  ),
);
const disagreements = results.filter(({ agrees }) => !agrees).length;
console.log(`Node and Python disagree on ${disagreements}.`);
process.exitCode = disagreements > 0 ? 1 : 0;
