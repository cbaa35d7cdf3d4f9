#!/usr/bin/env node
import { constants } from 'node:os';
import { Command, CommanderError } from 'commander';
import { packageVersion } from '../support/package-files.ts';
import { UserError } from '../support/user-error.ts';
import { EXIT, printError } from './terminal.ts';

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

async function main(): Promise<void> {
  const program = new Command('hookwright')
    .description('Create, check and test Claude Code hooks.')
    .version(packageVersion())
    .showHelpAfterError('Add --help for usage and an example.')
    .exitOverride();
  const named = COMMANDS.filter((name) => name === process.argv[2]);
  // Loading only the named command keeps start-up short.
  for (const name of named.length > 0 ? named : COMMANDS) (await import(`./commands/${name}.ts`)).register(program);
  await program.parseAsync();
}

function describeFailure(error: unknown): string {
  if (error instanceof UserError) return error.message;
  if (error instanceof Error && 'syscall' in error) return `${error.message}. Check the path and its permissions.`;
  return `Hookwright failed unexpectedly. Please report this:\n${error instanceof Error ? error.stack : error}`;
}

// Leaving through process.exit lets the clean-up of scratch folders, locks and child processes run.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}
// A reader such as `head` may leave early; the work and the exit code must not depend on it.
process.stdout.on('error', () => {});

try {
  await main();
} catch (error) {
  const isHelp = error instanceof CommanderError && error.exitCode === 0;
  if (!(error instanceof CommanderError)) printError(describeFailure(error));
  process.exitCode = isHelp ? EXIT.fine : EXIT.couldNotCheck;
}
