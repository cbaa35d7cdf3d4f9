import { parse } from 'jsonc-parser';
import { groupBy } from '../support/group-by.ts';
import { besideOthers, besideTheFile, merged, withImportSorter } from './combine-tools.ts';
import { inFolder } from './commands.ts';
import { argumentsOf, commandFor, launcherOf, type Use } from './file-command.ts';
import { byPattern, type Exclusion, exclusionsOf, without } from './file-exclusions.ts';
import { exitOnMatch } from './file-patterns.ts';
import { areasOf, globsFor } from './file-scope.ts';
import { distinctEvidence, type Evidence, type RepositoryFiles, upwardsFrom } from './files.ts';
import { dependencyOn, evidenceFor } from './managers.ts';
import { type Survey, WEIGHTS } from './survey.ts';
import { programLine } from './task-calls.ts';
import { TOOLS } from './tools/index.ts';
import type { Tool } from './tools/tool.ts';

/** A formatter or linter as this repository uses it. */
export interface FoundTool {
  tool: Tool;
  folder: string;
  /** For one file, which is `{file}`. */
  command: string;
  /** Shell text at the start of `command` that ends it for an excluded file. */
  guard: string;
  files: string[];
  evidence: Evidence[];
  strength: number;
  /** pre-commit runs it. */
  inPreCommit: boolean;
  /** Only pre-commit installs it. */
  needsInstall: boolean;
}

type FileTools = Record<Tool['job'], FoundTool[]>;

const CONFIG_WEIGHT = 3;

const known = new WeakMap<Survey, FileTools>();

/** Whether the tool is run on purpose, and not merely on the way through some build. */
const isTelling = ({ invocation, via }: Use): boolean =>
  via === invocation || /lint|format|fmt|check|style/.test(via.text);

/** Those that say most come first, and a check before the command that fixes its findings. */
function usesIn(survey: Survey): Use[] {
  const starts = [...survey.steps.filter(({ script }) => !script.unfit), ...survey.tasks];
  const weight = (use: Use): number =>
    WEIGHTS[use.via.script.origin] + (isTelling(use) ? 3 : 0) - (/ --(fix|write)\b/.test(use.line) ? 0.5 : 0);
  const uses = starts.flatMap((start) =>
    survey
      .reach(start)
      .invocations.filter((invocation) => survey.tasksCalledBy(invocation).length === 0)
      .map((invocation) => ({ invocation, line: programLine(invocation), via: 'words' in start ? start : invocation }))
      .filter(({ line }) => !/ (--version|--help|version)$/.test(line)),
  );
  return uses.toSorted((a, b) => weight(b) - weight(a));
}

function isSwitchedOff(files: RepositoryFiles, tool: Tool, configs: readonly Evidence[]): boolean {
  const section = tool.job === 'format' ? 'formatter' : 'linter';
  return tool.name === 'biome' && configs.some(({ file }) => parse(files.text(file))?.[section]?.enabled === false);
}

function describe(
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
        .filter((use, index) => index === 0 || isTelling(use))
        .flatMap(({ invocation, via }) => [invocation.evidence, via.evidence]),
      ...configs,
      dependency,
    ]),
    strength: [...origins].reduce(
      (sum, origin) => sum + WEIGHTS[origin],
      (configs.length > 0 ? CONFIG_WEIGHT : 0) + (dependency ? 1 : 0),
    ),
    inPreCommit: uses.some(({ via: { script } }) => script.origin === 'pre-commit' && script.implied),
    needsInstall:
      !dependency &&
      origins.size === 1 &&
      uses.length > 0 &&
      uses.every(({ invocation }) => invocation.script.origin === 'pre-commit' && invocation.launcher === '') &&
      ['node', 'python'].includes(tool.ecosystem),
  };
}

/** A tool is at home in the outermost folders that run or configure it; failing that, in those that hint at it. */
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
      return isSwitchedOff(files, tool, configs) ? [] : describe(files, tool, home, own, configs);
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
    ...describe(files, tool, folder, [], hintsIn(folder)),
    strength: tool.package ? 1 : 0.5,
  }));
}

const areRivals = (one: FoundTool, other: FoundTool): boolean =>
  (one.folder === other.folder || (other.strength <= 1 && upwardsFrom(other.folder).includes(one.folder))) &&
  one.tool.ecosystem === other.tool.ecosystem &&
  one.tool.ecosystem !== 'other';

/** The repository's formatters and linters, the best attested first, and one of each for a language in a folder. */
export function findFileTools(survey: Survey): FileTools {
  const tools = known.get(survey) ?? chooseTools(survey);
  known.set(survey, tools);
  return tools;
}

function chooseTools(survey: Survey): FileTools {
  const uses = usesIn(survey);
  const all = TOOLS.flatMap((tool) => findTool(survey.files, tool, uses)).toSorted((a, b) => b.strength - a.strength);
  const forJob = (job: Tool['job']): FoundTool[] => {
    const candidates = all.filter(({ tool }) => tool.job === job && !tool.sortsImports);
    const byFolder = groupBy([...candidates.entries()], ([, { folder }]) => [folder]);
    const best = candidates.filter((each, index) =>
      upwardsFrom(each.folder)
        .flatMap((folder) => byFolder.get(folder) ?? [])
        .every(([at, other]) => at >= index || !areRivals(other, each)),
    );
    const homes = groupBy(best, ({ tool }) => [tool]);
    return best.map((each) => besideTheFile(each, homes.get(each.tool) ?? []));
  };
  const sorters = all.filter(({ tool }) => tool.sortsImports);
  const formatters = merged(forJob('format').map((each) => withImportSorter(each, sorters)));
  return { format: formatters.map((each) => besideOthers(each, formatters)), lint: merged(forJob('lint')) };
}
