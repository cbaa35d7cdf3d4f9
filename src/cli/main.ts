#!/usr/bin/env node
import { COMMANDS } from './commands.ts';
import { runProgram } from './program.ts';

// Loading only the named command keeps start-up short.
const all = Object.entries(COMMANDS);
const named = all.filter(([name]) => name === process.argv[2]);
void runProgram(async (program) => {
  for (const [, load] of named.length > 0 ? named : all) (await load())(program);
});
