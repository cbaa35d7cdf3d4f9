import type { Analysis, Command } from '../shell/model.ts';
import { downloaderOf } from '../shell/values.ts';
import { type Danger, risky } from './danger.ts';

/** The command that fetched this one from the network. The walk puts a download where a program's name would be. */
export function fetcherOf(command: Command, { commands }: Analysis): Command | undefined {
  const index = downloaderOf(command.name);
  return index === undefined ? undefined : commands[index];
}

export function downloadDanger(command: Command, analysis: Analysis): Danger | undefined {
  const culprit = fetcherOf(command, analysis);
  const instead = 'Save it to a file, read it, and run that file in a later command.';
  return culprit && { ...risky('download code that is then run unread', instead), culprit };
}
