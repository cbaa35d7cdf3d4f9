// Whether teammates and worktrees get the shared hooks.
import { realpathSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { isFile } from '../../claude/config/files.ts';
import type { Configuration, Source } from '../../claude/config/model.ts';
import { workTreeRoot } from '../../claude/config/repository.ts';
import type { Site } from '../../claude/config/site.ts';
import { outsideEnv } from '../../claude/config/trusted-path.ts';
import { hooksIn, layoutsInUse } from '../../install/installed.ts';
import { askGit } from '../../support/git.ts';
import { isInside } from '../../support/is-inside.ts';
import { catchUserError } from '../../support/user-error.ts';
import { asArgument, type Check, orFine, shown } from './check.ts';

interface GitStanding {
  /** As in the index, such as "100755". Absent when the file is not tracked. */
  mode?: string;
  /** The place and pattern of the rule that ignores it. */
  ignoredBy?: string;
}

/** How git sees each of the files, which lie under `root`. Undefined when git is missing or will not say. */
function gitStandings(
  root: string,
  files: readonly string[],
  env: NodeJS.ProcessEnv,
): Map<string, GitStanding> | undefined {
  const git = (args: string[], input?: string): string | undefined => {
    try {
      const { status, stdout } = askGit(args, { cwd: root, env, input });
      return status === 0 || status === 1 ? stdout : undefined;
    } catch {
      return undefined; // Git hung. The other checks are still worth reporting.
    }
  };
  const names = files.map((file) => relative(root, file).replaceAll(sep, '/'));
  const index = git(['--literal-pathspecs', 'ls-files', '--stage', '-z', '--', ...names]);
  const ignored = git(['check-ignore', '--verbose', '-z', '--stdin'], names.map((name) => `./${name}`).join('\0'));
  if (index === undefined || ignored === undefined) return undefined;
  const modes = new Map(Array.from(index.matchAll(/(\d+) [^\t]*\t([^\0]*)\0/g), ([, mode, name]) => [name, mode]));
  const rules = new Map(
    Array.from(ignored.matchAll(/(.*?)\0(.*?)\0(.*?)\0\.\/(.*?)\0/gs))
      .filter(([, , , pattern]) => !pattern?.startsWith('!'))
      .map(([, file, line, pattern, name]) => [name, `${file}:${line} (${pattern})`]),
  );
  return new Map(files.map((file, at) => [file, { mode: modes.get(names[at]), ignoredBy: rules.get(names[at]) }]));
}

interface NeededScript {
  file: string;
  /** Whether it is started as a program, not handed to an interpreter. */
  direct: boolean;
  /** The file whose hook needs it. */
  source: Source;
}

const isShared = ({ kind }: Source): boolean => !['user', 'local', 'managed'].includes(kind);

/** Every runtime file that the shared hooks' records name. Other checks report a record that cannot be read. */
function runtimeFiles(site: Site): string[] {
  return layoutsInUse(site)
    .filter(({ scope }) => scope === 'project' || scope === 'plugin')
    .flatMap((layout) =>
      catchUserError(
        () => hooksIn(layout).flatMap(({ record }) => record.runtime.map((path) => join(layout.folder, path))),
        () => [],
      ),
    )
    .filter(isFile)
    .map((file) => realpathSync(file));
}

/** The files, with the runtime's folder in place of those in it when there are several. */
function withFolders(files: readonly string[], runtime: readonly string[]): string[] {
  const folders = files.filter((file) => runtime.includes(file)).map((file) => dirname(file));
  const folderOf = (file: string): string | undefined =>
    folders
      .filter((folder, at) => isInside(folder, file) && folders.indexOf(folder) < at)
      .sort((one, other) => one.length - other.length)[0];
  return [...new Set(files.map((file) => folderOf(file) ?? file))];
}

/** One check for all the files with the same cause, so that one command fixes them. */
function faultsIn(
  site: Site,
  standings: ReadonlyMap<string, GitStanding>,
  direct: ReadonlySet<string>,
  runtime: readonly string[],
): Check[] {
  const together = (
    status: Check['status'],
    applies: (standing: GitStanding, file: string) => boolean,
    cause: string,
    fix: (paths: string) => string,
  ): Check[] => {
    const files = [...standings].filter(([file, standing]) => applies(standing, file)).map(([file]) => file);
    if (files.length === 0) return [];
    const named = withFolders(files, runtime);
    const message = `${cause}: ${named.map((file) => shown(site, file)).join(', ')}.`;
    const paths = named.map((file) => asArgument(site, file)).join(' ');
    return [{ status, message, fix: fix(paths), file: files[0] }];
  };
  // Python leaves compiled copies in the runtime's folder.
  const notCompiled = runtime.some((file) => file.endsWith('.py')) ? ' ":(exclude)*.pyc"' : '';
  const rules = new Set([...standings.values()].flatMap(({ ignoredBy }) => ignoredBy ?? []));
  return [
    ...[...rules].flatMap((rule) =>
      together(
        'problem',
        ({ ignoredBy }) => ignoredBy === rule,
        `Teammates and worktrees do not get what ${rule} makes git ignore`,
        (paths) => `Narrow that rule, or run \`git add --force ${paths}${notCompiled}\`.`,
      ),
    ),
    ...together(
      'problem',
      ({ mode }, file) => mode === '100644' && direct.has(file),
      'Git has no executable bit for what a fresh clone must start',
      (paths) => `Run \`git update-index --chmod=+x ${paths}\`, and commit.`,
    ),
    ...together(
      'warning',
      ({ mode, ignoredBy }) => !mode && !ignoredBy,
      'Teammates and worktrees do not get what is not in git yet',
      (paths) => `Run \`git add ${paths}\`, and commit.`,
    ),
  ];
}

export function gitChecks({ site, sources }: Configuration, scripts: readonly NeededScript[]): Check[] {
  const skipped = (cause: string): Check[] => [
    { status: 'skipped', message: `Ignored files and executable bits in git were not checked: ${cause}.` },
  ];
  const found = workTreeRoot(site.projectDir);
  if (!found) return skipped('this is not a repository');
  const root = realpathSync(found);
  const sharedScripts = scripts.filter(({ source }) => isShared(source) && isInside(found, source.file));
  const direct = new Set(
    sharedScripts.filter((script) => script.direct && isFile(script.file)).map(({ file }) => realpathSync(file)),
  );
  const candidates = [...sources.filter((source) => isShared(source) && source.groups.length > 0), ...sharedScripts];
  const runtime = runtimeFiles(site);
  // What an install step makes is not expected in git, and a submodule's files are in its own repository.
  const files = [
    ...new Set([...candidates.filter(({ file }) => isFile(file)).map(({ file }) => realpathSync(file)), ...runtime]),
  ].filter(
    (file) =>
      workTreeRoot(dirname(file)) === root &&
      !isInside(site.configDir, file) &&
      !/[\\/](node_modules|\.?venv)[\\/]/.test(file),
  );
  if (files.length === 0) return skipped('this repository shares no hooks');
  const standings = gitStandings(root, files, outsideEnv(site));
  if (!standings) return skipped('git is missing, or cannot read this repository');
  return orFine(faultsIn(site, standings, direct, runtime), 'Git has the shared hooks, with their executable bits.');
}
