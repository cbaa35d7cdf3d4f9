// What all commands share: options, signals and the one error boundary.
import { Command, CommanderError } from 'commander';
import { packageVersion } from '../support/package-files.ts';
import { UserError } from '../support/user-error.ts';
import { EXIT, printError } from './output/terminal.ts';
import { exitOnSignals } from './signals.ts';

function describeFailure(error: unknown): string {
  if (error instanceof UserError) return error.message;
  if (error instanceof Error && 'syscall' in error) return `${error.message}. Check the path and its permissions.`;
  return `Hookwright failed unexpectedly. Please report this:\n${error instanceof Error ? error.stack : error}`;
}

export async function runProgram(addCommands: (program: Command) => void | Promise<void>): Promise<void> {
  exitOnSignals();
  // A reader such as `head` may leave early; the work and the exit code must not depend on it.
  process.stdout.on('error', () => {});

  try {
    const program = new Command('hookwright')
      .description('Create, check and test Claude Code hooks.')
      .version(packageVersion())
      .showHelpAfterError('Add --help for usage and an example.')
      .exitOverride();
    await addCommands(program);
    await program.parseAsync();
  } catch (error) {
    const isHelp = error instanceof CommanderError && error.exitCode === 0;
    if (!(error instanceof CommanderError)) printError(describeFailure(error));
    process.exitCode = isHelp ? EXIT.fine : EXIT.couldNotCheck;
  }
}
