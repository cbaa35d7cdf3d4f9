import { parse } from 'jsonc-parser';
import { groupBy } from '../../support/group-by.ts';
import { type CommandGraph, WEIGHTS } from '../command-graph.ts';
import { distinctEvidence, type Evidence, type RepositoryFiles, upwardsFrom } from '../files.ts';
import { dependencyOn, evidenceFor } from '../package-managers.ts';
import { inFolder } from '../parse-commands.ts';
import { programLine } from '../task-calls.ts';
import { mergeSameCommands, runFromFileFolder, withImportSorter, withoutOthersFiles } from './combine-tools.ts';
import { areasOf, globsFor } from './covered-files.ts';
import { byPattern, type Exclusion, exclusionsOf, without } from './excluded-files.ts';
import { TOOLS } from './index.ts';
import { exitOnMatch } from './regex-to-globs.ts';
import { argumentsOf, commandFor, launcherOf, type Use } from './single-file-command.ts';
import type { FoundTool, Tool } from './tool.ts';

type FileTools = Record<Tool['job'], FoundTool[]>;

const CONFIG_WEIGHT = 3;

const known = new WeakMap<CommandGraph, FileTools>();

/** Whether the tool is run on purpose, and not merely on the way through some build. */
const isDeliberate = ({ invocation, via }: Use): boolean =>
  via === invocation || /lint|format|fmt|check|style/.test(via.text);

/** Every command that may run a tool: the strongest evidence first, and a check before its --fix twin. */
function usesIn(graph: CommandGraph): Use[] {
  const starts = [...graph.steps.filter(({ script }) => !script.notRepeatable), ...graph.tasks];
  const weight = (use: Use): number =>
    WEIGHTS[use.via.script.origin] + (isDeliberate(use) ? 3 : 0) - (/ --(fix|write)\b/.test(use.line) ? 0.5 : 0);
  const uses = starts.flatMap((start) =>
    graph
      .reach(start)
      .invocations.filter((invocation) => graph.tasksCalledBy(invocation).length === 0)
      .map((invocation) => ({ invocation, line: programLine(invocation), via: 'words' in start ? start : invocation }))
      .filter(({ line }) => !/ (--version|--help|version)$/.test(line)),
  );
  return uses.toSorted((a, b) => weight(b) - weight(a));
}

function isSwitchedOff(files: RepositoryFiles, tool: Tool, configs: readonly Evidence[]): boolean {
  const section = tool.job === 'format' ? 'formatter' : 'linter';
  return tool.name === 'biome' && configs.some(({ file }) => parse(files.text(file))?.[section]?.enabled === false);
}

function foundTool(
  files: RepositoryFiles,
  tool: Tool,
  folder: string,
  uses: readonly Use[],
  configs: Evidence[],
): FoundTool {
  const dependency = upwardsFrom(folder).flatMap(
    (each) => dependencyOn(files, each, tool.package ?? tool.name) ?? [],
  )[0];
  const parsed = uses.map((use) => ({ use, ...argumentsOf(tool, use) }));
  const main = parsed.find(({ use }) => use.invocation.folder === folder);
  const kept = main?.kept ?? [];
  const launcher = launcherOf(files, tool, folder, uses, dependency !== undefined);
  const command = commandFor(files, tool, { folder, launcher, uses, kept });
  const origins = new Set(uses.map(({ via }) => via.script.origin));
  const areas = parsed.flatMap(({ use, operands }) => areasOf(files, use.invocation, operands));
  // Where CI runs the tool itself, it also checks the files that pre-commit leaves out.
  const filtered = origins.has('ci') ? undefined : uses.find(({ via }) => via.script.excludes)?.via.script;
  const exclusions = [
    ...exclusionsOf(files, tool, folder, main),
    ...(filtered?.excludes ?? []).map(
      (each): Exclusion =>
        // A sorter shares its formatter's globs.
        tool.sortsImports ? { globs: [], guard: exitOnMatch(each, '', '.') } : byPattern(each),
    ),
  ];
  const guard = exclusions.map((each) => each.guard ?? '').join('');
  const hasOwnPlace = tool.needsFolder || launcher !== '' || kept.length > 0;
  return {
    tool,
    folder,
    guard,
    command: guard + inFolder(hasOwnPlace ? folder : '.', command),
    files: without(
      globsFor(tool, folder, areas.length > 0 && tool.name !== 'shellcheck' ? areas : [{ folder }]),
      exclusions.flatMap(({ globs }) => globs),
    ),
    evidence: distinctEvidence([
      ...uses
        .filter((use, index) => index === 0 || isDeliberate(use))
        .flatMap(({ invocation, via }) => [invocation.evidence, via.evidence]),
      ...configs,
      dependency,
    ]),
    strength: [...origins].reduce(
      (sum, origin) => sum + WEIGHTS[origin],
      (configs.length > 0 ? CONFIG_WEIGHT : 0) + (dependency ? 1 : 0),
    ),
    inPreCommit: uses.some(({ via: { script } }) => script.origin === 'pre-commit' && script.getsFileNames),
    needsInstall:
      !dependency &&
      origins.size === 1 &&
      uses.length > 0 &&
      uses.every(({ invocation }) => invocation.script.origin === 'pre-commit' && invocation.launcher === '') &&
      ['node', 'python'].includes(tool.ecosystem),
  };
}

/** One result for each outermost folder that runs or configures the tool, or else that hints at it. */
function findTool(files: RepositoryFiles, tool: Tool, all: readonly Use[]): FoundTool[] {
  const uses = all.filter(({ line, invocation }) => tool.runs.test(line) && files.isFolder(invocation.folder));
  const projects = new Set(files.projects);
  const used = new Set(uses.map(({ invocation }) => upwardsFrom(invocation.folder).find((each) => projects.has(each))));
  const outermost = (folders: string[]): string[] => {
    const all = new Set(folders);
    return folders.filter((folder) => !upwardsFrom(folder).some((each) => each !== folder && all.has(each)));
  };
  const homes = outermost(
    files.projects.filter((folder) => used.has(folder) || evidenceFor(files, folder, tool.configs).length > 0),
  );
  if (homes.length > 0) {
    const usesUnder = groupBy(uses, ({ invocation }) => upwardsFrom(invocation.folder));
    return homes.flatMap((home) => {
      const configs = evidenceFor(files, home, tool.configs);
      const own = usesUnder.get(home) ?? [];
      return isSwitchedOff(files, tool, configs) ? [] : foundTool(files, tool, home, own, configs);
    });
  }
  // A team that runs ruff, and never `ruff format`, has chosen not to.
  if (tool.name === 'ruff' && tool.job === 'format' && all.some(({ line }) => /^ruff\b/.test(line))) return [];
  const hintsIn = (folder: string): Evidence[] =>
    distinctEvidence([
      ...evidenceFor(files, folder, tool.hints),
      tool.package ? dependencyOn(files, folder, tool.package) : undefined,
    ]);
  return outermost(files.projects.filter((folder) => hintsIn(folder).length > 0)).map((folder) => ({
    ...foundTool(files, tool, folder, [], hintsIn(folder)),
    strength: tool.package ? 1 : 0.5,
  }));
}

const areRivals = (one: FoundTool, other: FoundTool): boolean =>
  (one.folder === other.folder || (other.strength <= 1 && upwardsFrom(other.folder).includes(one.folder))) &&
  one.tool.ecosystem === other.tool.ecosystem &&
  one.tool.ecosystem !== 'other';

/** The repository's formatters and linters, the strongest evidence first, and one of each for a language in a folder. */
export function findFileTools(graph: CommandGraph): FileTools {
  const tools = known.get(graph) ?? chooseTools(graph);
  known.set(graph, tools);
  return tools;
}

function chooseTools(graph: CommandGraph): FileTools {
  const uses = usesIn(graph);
  const all = TOOLS.flatMap((tool) => findTool(graph.files, tool, uses)).toSorted((a, b) => b.strength - a.strength);
  const forJob = (job: Tool['job']): FoundTool[] => {
    const candidates = all.filter(({ tool }) => tool.job === job && !tool.sortsImports);
    const byFolder = groupBy([...candidates.entries()], ([, { folder }]) => [folder]);
    const best = candidates.filter((each, index) =>
      upwardsFrom(each.folder)
        .flatMap((folder) => byFolder.get(folder) ?? [])
        .every(([at, other]) => at >= index || !areRivals(other, each)),
    );
    const homes = groupBy(best, ({ tool }) => [tool]);
    return best.map((each) => runFromFileFolder(each, homes.get(each.tool) ?? []));
  };
  const sorters = all.filter(({ tool }) => tool.sortsImports);
  const formatters = mergeSameCommands(forJob('format').map((each) => withImportSorter(each, sorters)));
  return {
    format: formatters.map((each) => withoutOthersFiles(each, formatters)),
    lint: mergeSameCommands(forJob('lint')),
  };
}
