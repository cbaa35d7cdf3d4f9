// The condition on writes outside the folders that a session is meant to change.

import { fileMatcher } from '../file-matcher.ts';
import { baseName, isInside, joinPath, resolvePath } from '../paths.ts';
import { recordedDirectories } from '../permission-rules/session.ts';
import { claudeCommandLine, configDirOf, settingsFiles } from '../permission-rules/sources.ts';
import type { Place, ToolCall } from '../place.ts';
import { analyseCall, commandLineOf } from '../shell/analyse.ts';
import { fileUseOf } from '../shell/file-use.ts';
import { type Command, gitFolder, pathOf } from '../shell/model.ts';
import { among, gitSubcommand, parseOptions } from '../shell/options.ts';
import { excerpt } from '../shell/values.ts';
import { parseObject } from '../text.ts';

const NO_FILE = /^\/(dev\/(null|zero|tty|std(in|out|err)|(fd|shm|tcp|udp)\/.*)|proc\/self\/fd\/\d+)$/;

const CHANGES_CHECKOUT =
  'add am apply checkout cherry-pick clean commit merge pull rebase reset restore revert stash switch';

const real = (path: string, place: Place): string => joinPath(place.realPath?.(path) ?? path);

/** What programs make or change, beyond the contents of files. */
function otherTargets(command: Command, place: Place): string[] {
  const { program, args } = command;
  if (among(program, 'mkdir rmdir')) return parseOptions(args, '-m --mode').operands;
  if (among(program, 'chmod chown chgrp')) return parseOptions(args).operands.filter((each) => each.includes('/'));
  if (program === 'unzip') return parseOptions(args, '-d').values('-d');
  if (program === 'wget') return parseOptions(args, '-P --directory-prefix').values('-P --directory-prefix');
  if (program === 'curl') return parseOptions(args, '--output-dir').values('--output-dir');
  if (program === 'tar') {
    const { has, values } = parseOptions(
      [args[0]?.replace(/^(?!-)/, '-') ?? '', ...args.slice(1)],
      '-C -f --directory --file',
    );
    return has('-x --extract') ? values('-C --directory') : has('-c --create') ? values('-f --file') : [];
  }
  if (program !== 'git') return [];
  const { own, subcommand, rest } = gitSubcommand(args);
  const { operands, has } = parseOptions(rest, '-b --branch --depth -o --origin -c --config --filter');
  const inFolder = (path = '.'): string[] => [pathOf({ cwd: gitFolder(command, own) }, path)];
  if (subcommand === 'config' && has('--global')) {
    const sets =
      has('--unset --unset-all') ||
      (operands.length > 1 && operands[0] !== 'get' && !has('--get --get-all --get-regexp'));
    return sets ? [joinPath(place.homeDir, '.gitconfig')] : [];
  }
  if (among(subcommand, 'clone init')) return inFolder(operands[subcommand === 'clone' ? 1 : 0]);
  return among(subcommand, CHANGES_CHECKOUT) && !among(operands[0], 'list show') ? inFolder() : [];
}

function targetsOf(command: Command, place: Place): string[] {
  const { writes = [], removes = [] } = fileUseOf(command);
  const written = [
    ...command.redirects.flatMap((each) => (each.writes ? each.path : [])),
    ...[...writes, ...otherTargets(command, place)].map((arg) => pathOf(command, arg)),
  ].filter((path) => !NO_FILE.test(path));
  // Removing or replacing a link leaves its target alone, unless a slash follows its name.
  const itself = (path: string): string => joinPath(real(joinPath(path, '..'), place), baseName(path));
  return [
    ...written.map((path) => (command.program === 'ln' && !place.list?.(path) ? itself(path) : real(path, place))),
    ...removes.map((arg) => (arg.endsWith('/') ? real(pathOf(command, arg), place) : itself(pathOf(command, arg)))),
  ];
}

/** For the top of a linked worktree: the `.git` of its main checkout. */
function mainGitOf(top: string, place: Place): string | undefined {
  const link = /^gitdir: (.*)[\\/]worktrees[\\/][^\\/]+$/.exec(place.read?.(joinPath(top, '.git'))?.trim() ?? '')?.[1];
  return link && real(joinPath(top, link), place);
}

/** A session that starts in a linked worktree keeps to that one, and to the one that Claude has entered. */
function isInWorktree(path: string, place: Place): boolean {
  const [top, own] = [place.workTreeOf?.(path), place.workTreeOf?.(place.projectDir)];
  const main = top && own && mainGitOf(top, place);
  if (!main) return false;
  return (
    main === real(joinPath(own, '.git'), place) ||
    (main === mainGitOf(own, place) && isInside(real(place.cwd, place), top))
  );
}

function isTemporary(path: string, place: Place): boolean {
  const home = real(place.homeDir, place);
  return [place.tempDir, '/tmp', '/var/tmp', process.env.CLAUDE_CODE_TMPDIR ?? '/tmp']
    .map((folder) => real(folder, place))
    .some((folder) => isInside(path, folder) && !(isInside(home, folder) && isInside(path, home)));
}

/** Plans, memory, and the directories that the settings, `--add-dir` and `/add-dir` add. */
function isGranted(path: string, place: Place, transcript: string): boolean {
  const config = real(configDirOf(place), place);
  if (isInside(path, config) && /^\/(plans|agent-memory|projects\/[^/]+\/memory)(\/|$)/.test(path.slice(config.length)))
    return true;
  const inSettings = settingsFiles(place).flatMap((file) => {
    const { permissions, plansDirectory, autoMemoryDirectory } = parseObject(place.read?.(file)?.trim() ?? '') ?? {};
    return [Object(permissions).additionalDirectories, plansDirectory, autoMemoryDirectory].flat();
  });
  // The arguments come joined by spaces, which a name may hold too.
  const added = [...claudeCommandLine().matchAll(/ --add-dir[ =](.*?)(?= -|$)/gs)].flatMap(([, names = '']) =>
    names
      .trim()
      .split(/ (?=[/~.])/)
      .flatMap((name) =>
        [name, name.split(' ')[0]].find((each) => each && place.list?.(joinPath(place.projectDir, each))),
      ),
  );
  return [...inSettings, ...added, ...recordedDirectories(transcript)].some(
    (folder) =>
      typeof folder === 'string' &&
      isInside(path, real(resolvePath(folder, { ...place, cwd: place.projectDir }), place)),
  );
}

/** The file outside the project that a file tool or a shell command would change. `allow` holds globs. */
export function writesOutside(
  call: ToolCall & { transcript_path?: string },
  place: Place,
  allow: readonly string[] = [],
): string | undefined {
  const named = call.tool_input.file_path ?? call.tool_input.notebook_path;
  const { commands, cutShort } = analyseCall(call, place);
  const targets =
    typeof named === 'string' && call.tool_name !== 'Read'
      ? [real(resolvePath(named, place), place)]
      : commands.flatMap((command) => (command.remote ? [] : targetsOf(command, place)));
  const isAllowed = fileMatcher(place, allow);
  const project = real(place.projectDir, place);
  const outside = targets.find(
    (path) =>
      !(
        isInside(path, project) ||
        isTemporary(path, place) ||
        isInWorktree(path, place) ||
        isAllowed(path) ||
        isAllowed(path, true) ||
        isGranted(path, place, call.transcript_path ?? '')
      ),
  );
  const found = outside ?? (cutShort ? commandLineOf(call) : undefined);
  return found && excerpt(found);
}
