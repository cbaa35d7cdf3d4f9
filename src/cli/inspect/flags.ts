import { type Command, InvalidArgumentError } from 'commander';
import { isFolder } from '../../claude/config/files.ts';

export interface InspectFlags {
  json?: true;
  pluginDir?: string[];
}

function addFolder(folder: string, earlier: string[] = []): string[] {
  if (!isFolder(folder)) throw new InvalidArgumentError("It is not a folder. Name the plugin's own.");
  return [...earlier, folder];
}

/** The options that `list` and `doctor` share. */
export function withInspectOptions(command: Command): Command {
  return command
    .option('--plugin-dir <folder>', 'load this plugin too (repeatable)', addFolder)
    .option('--json', 'print JSON');
}
