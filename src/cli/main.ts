#!/usr/bin/env node
import { runProgram } from './program.ts';

/** The files in commands/, in the order of `--help`. */
const COMMANDS = [
  'new',
  'suggest',
  'recipes',
  'add',
  'disable',
  'enable',
  'remove',
  'update',
  'list',
  'validate',
  'doctor',
  'try',
  'test',
  'replay',
  'skill',
];

// Loading only the named command keeps start-up short.
const named = COMMANDS.filter((name) => name === process.argv[2]);
await runProgram(async (program) => {
  for (const name of named.length > 0 ? named : COMMANDS) (await import(`./commands/${name}.ts`)).register(program);
});
