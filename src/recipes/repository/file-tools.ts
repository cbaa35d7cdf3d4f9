import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { besideOthers, besideTheFile, merged, withImportSorter } from './combine-tools.ts';
import { type Invocation, inFolder, shellWord } from './commands.ts';
import { areasOf, globsFor } from './file-scope.ts';
import { distinctEvidence, type Evidence, type RepositoryFiles, upwardsFrom } from './files.ts';
import { dependencyOn, evidenceFor, pythonManagerOf, usesPlugAndPlay } from './managers.ts';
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
  files: string[];
  evidence: Evidence[];
  strength: number;
  /** pre-commit runs it. */
  inPreCommit: boolean;
  /** Only pre-commit installs it. */
  needsInstall: boolean;
}

type FileTools = Record<Tool['job'], FoundTool[]>;

/** A command, with the step or task that leads to it. */
interface Use {
  invocation: Invocation;
  line: string;
  via: Invocation;
}

const CONFIG_WEIGHT = 3;

const known = new WeakMap<Survey, FileTools>();

/** Whether the tool is run on purpose, and not merely on the way through some build. */
const isTelling = ({ invocation, via }: Use): boolean =>
  via === invocation || /lint|format|fmt|check|style/.test(via.text);

function usesIn(survey: Survey): Use[] {
  const starts = [...survey.steps.filter(({ script }) => !script.unfit), ...survey.tasks];
  const weight = (use: Use): number => WEIGHTS[use.via.script.origin] + (isTelling(use) ? 3 : 0);
  const uses = starts.flatMap((start) =>
    survey
      .reach(start)
      .invocations.filter((invocation) => survey.tasksCalledBy(invocation).length === 0)
      .map((invocation) => ({ invocation, line: programLine(invocation), via: 'words' in start ? start : invocation }))
      .filter(({ line }) => !/ (--version|--help|version)$/.test(line)),
  );
  return uses.toSorted((a, b) => weight(b) - weight(a));
}

/** Splits a command's arguments into the options to keep and the operands. */
function argumentsOf(tool: Tool, { invocation: { words }, line }: Use): { kept: string[]; operands: string[] } {
  const afterName = line.slice(tool.runs.exec(line)?.[0].length).trim();
  const start = words.findIndex((_, index) => words.slice(index).join(' ') === afterName);
  const args = start < 0 ? [] : words.slice(start);
  const [kept, operands]: [string[], string[]] = [[], []];
  for (let word = args.shift(); word !== undefined; word = args.shift()) {
    const [option = ''] = word.split('=');
    if (tool.valued?.split(' ').includes(option)) {
      const whole = word.includes('=') ? [word] : [word, args.shift() ?? ''];
      if (!/[$`{]/.test(whole.join())) kept.push(whole.map(shellWord).join(' '));
    } else if (tool.flags?.split(' ').includes(word)) kept.push(word);
    else if (/^--(.*exclude|ignore-pattern|cache-location|ext|skip|edition)$/.test(word) && word !== '--force-exclude')
      args.shift();
    else if (!word.startsWith('-')) operands.push(word);
  }
  return { kept, operands };
}

function isSwitchedOff(files: RepositoryFiles, tool: Tool, configs: readonly Evidence[]): boolean {
  const section = tool.job === 'format' ? 'formatter' : 'linter';
  return tool.name === 'biome' && configs.some(({ file }) => parse(files.text(file))?.[section]?.enabled === false);
}

/** What goes in front, so that the repository's own version runs. A hook finds node_modules/.bin by itself. */
function launcherOf(
  files: RepositoryFiles,
  tool: Tool,
  folder: string,
  uses: readonly Use[],
  isDeclared: boolean,
): string {
  const seen = uses.map(({ invocation }) => invocation.launcher);
  if (tool.ecosystem === 'node') return usesPlugAndPlay(files, folder) ? 'yarn ' : '';
  if (tool.ecosystem === 'php') return 'vendor/bin/';
  if (tool.ecosystem === 'ruby') return isDeclared || seen.includes('bundle exec') ? 'bundle exec ' : '';
  if (tool.ecosystem === 'go') return seen.includes('go tool') ? 'go tool ' : '';
  if (tool.ecosystem !== 'python') return '';
  const [own] = seen.flatMap(
    (launcher) => /^(uvx|uv tool run|(uv|poetry|pdm|pipenv|hatch|rye|pixi|pipx) run)/.exec(launcher)?.[0] ?? [],
  );
  const manager = pythonManagerOf(files, folder);
  return own ? `${own} ` : manager ? `${manager.name} run ` : '';
}

/** Unlike `cargo fmt`, rustfmt does not read the edition from the manifest. */
function rustOptions(files: RepositoryFiles, uses: readonly Use[]): string[] {
  const editions = files.projects.map(
    (folder) => /^\s*(?:[\w.]+\.)?edition\s*=\s*["'](\d+)/m.exec(files.text(posix.join(folder, 'Cargo.toml')))?.[1],
  );
  const edition = editions.find(Boolean);
  const toolchain = uses.map(({ line }) => /^\S+ (\+[\w.-]+)/.exec(line)?.[1]).find(Boolean);
  return [toolchain, edition && `--edition ${edition}`].filter((option) => option !== undefined);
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
  const kept = parsed.find(({ use }) => use.invocation.folder === folder)?.kept ?? [];
  const launcher = launcherOf(files, tool, folder, uses, dependency !== undefined);
  const options = tool.name === 'rustfmt' ? [...rustOptions(files, uses), ...kept] : kept;
  const command = [launcher + tool.oneFile, ...options, '{file}'].join(' ');
  const origins = new Set(uses.map(({ via }) => via.script.origin));
  const areas = parsed.flatMap(({ use, operands }) => areasOf(files, use.invocation, operands));
  const hasOwnPlace = tool.needsFolder || launcher !== '' || kept.length > 0;
  return {
    tool,
    folder,
    command: inFolder(hasOwnPlace ? folder : '.', command),
    files: globsFor(tool, folder, areas.length > 0 && tool.name !== 'shellcheck' ? areas : [{ folder }]),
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
  const projectOf = ({ invocation }: Use): string | undefined =>
    upwardsFrom(invocation.folder).find((each) => files.projects.includes(each));
  const outermost = (folders: string[]): string[] =>
    folders.filter(
      (folder) =>
        !upwardsFrom(folder)
          .slice(1)
          .some((each) => folders.includes(each)),
    );
  const homes = outermost(
    files.projects.filter(
      (folder) => evidenceFor(files, folder, tool.configs).length > 0 || uses.some((use) => projectOf(use) === folder),
    ),
  );
  if (homes.length > 0) {
    return homes.flatMap((home) => {
      const configs = evidenceFor(files, home, tool.configs);
      const own = uses.filter(({ invocation }) => upwardsFrom(invocation.folder).includes(home));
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
    return candidates
      .filter((each, index) => !candidates.slice(0, index).some((better) => areRivals(better, each)))
      .map(besideTheFile);
  };
  const sorters = all.filter(({ tool }) => tool.sortsImports);
  const formatters = merged(forJob('format').map((each) => withImportSorter(each, sorters)));
  return { format: formatters.map((each) => besideOthers(each, formatters)), lint: merged(forJob('lint')) };
}
