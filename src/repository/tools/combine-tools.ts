import { groupBy } from '../../support/group-by.ts';
import { distinctEvidence } from '../files.ts';
import { without } from './excluded-files.ts';
import type { FoundTool } from './tool.ts';

/** Two hooks would write one file at once, so the import sorter joins its formatter's command. */
export function withImportSorter(found: FoundTool, sorters: readonly FoundTool[]): FoundTool {
  const sorter = sorters.find((each) => each.folder === found.folder && each.tool.ecosystem === found.tool.ecosystem);
  if (!sorter || found.tool.name === 'ruff') return found;
  const own = found.command.slice(found.guard.length);
  const isPlain = !sorter.guard && !sorter.command.startsWith('cd ');
  const command = `${found.guard}${isPlain ? sorter.command : `(${sorter.command})`} && ${own}`;
  return { ...found, command, evidence: distinctEvidence([...found.evidence, ...sorter.evidence]) };
}

/** The same command in several packages is one hook. */
export function mergeSameCommands(found: readonly FoundTool[]): FoundTool[] {
  return [...groupBy(found, ({ command }) => [command]).values()].map((same) => ({
    ...(same[0] as FoundTool),
    files: [...new Set(same.flatMap(({ files }) => files))],
    evidence: same.flatMap(({ evidence }) => evidence),
  }));
}

/** A formatter that is offered every file leaves alone those that have a formatter of their own. */
export function withoutOthersFiles(found: FoundTool, all: readonly FoundTool[]): FoundTool {
  if (!found.files.some((glob) => glob.endsWith('*'))) return found;
  const others = all.filter((each) => each !== found && each.tool.endings).flatMap(({ files }) => files);
  const taken = others.filter((glob) => !glob.startsWith('!'));
  return { ...found, files: without(found.files, taken) };
}

/** A tool that three or more packages configure is one hook. It starts in the file's folder, to find the nearest config. */
export function runFromFileFolder(found: FoundTool, homes: readonly FoundTool[]): FoundTool {
  const { tool } = found;
  if (homes.length < 3 || !/^(eslint|biome)$/.test(tool.name) || found.command.includes('yarn ')) return found;
  const own = found.command.slice(found.guard.length).replace(/^cd .*? && /, '');
  // An option that names a file only works from the package's own folder.
  if (/ (-c|--config|--config-path|--ignore-path|--rulesdir)\b/.test(own)) return found;
  const command = `${found.guard}folder=$(dirname {file}) && cd "$folder" && ${own}`;
  return { ...found, command, folder: '.' };
}
