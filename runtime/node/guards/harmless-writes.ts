// Everyday changes to a protected file that lose nothing.
import { baseName, isInside, joinPath, projectRelative, spellingsOf } from '../paths.ts';
import type { Place } from '../place.ts';
import type { Disk } from '../searches/disk.ts';
import type { Command } from '../shell/model.ts';
import { among, entryFor, parseOptions } from '../shell/options.ts';

const ENV_FILE = /^\.(env|dev\.vars)(\.|$)/;
const EXAMPLE = /[._-](example|sample|template|dist)(\.|$)/;

/** The commands that write a lockfile anew. */
const REMAKES: Record<string, string> = {
  'package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lock bun.lockb':
    'npm:install npm:i pnpm:install pnpm:i yarn: yarn:install bun:install bun:i',
  'deno.lock': 'deno:install deno:cache',
  'uv.lock': 'uv:lock uv:sync',
  'poetry.lock': 'poetry:lock poetry:install',
  'pdm.lock': 'pdm:lock pdm:install',
  'Pipfile.lock': 'pipenv:lock pipenv:install',
  'Cargo.lock': 'cargo:generate-lockfile cargo:update cargo:build cargo:check',
  'go.sum': 'go:mod',
  'Gemfile.lock': 'bundle: bundle:install bundle:lock',
  'composer.lock': 'composer:install composer:update',
  'mix.lock': 'mix:deps.get',
  'flake.lock': 'nix:flake',
};

/** Whether a file is in a temporary folder, and no part of the project, the home or a repository. */
export function isScratch(path: string, place: Place): boolean {
  const within = (spelling: string, folder: string): boolean =>
    spellingsOf(folder, place).some((each) => isInside(spelling, each));
  return (
    projectRelative(path, place) === undefined &&
    spellingsOf(path, place).every(
      (each) =>
        (within(each, place.tempDir) || within(each, '/tmp')) &&
        !within(each, place.homeDir) &&
        !place.workTreeOf?.(joinPath(each, '..')),
    )
  );
}

/** Whether the line runs the copy only if the target is missing, as in `test -f .env || cp …`. */
function checksFirst(line: string, { text }: Command, target: string): boolean {
  const [before = '', ...afters] = line.split(text);
  const words = before
    .slice(-300)
    .replace(/["'\];]/g, ' ')
    .trim()
    .split(/\s+/)
    .join(' ');
  const forms = ['-f', '-e'].flatMap((test) => [
    `test ${test} ${target} ||`,
    `[ ${test} ${target} ||`,
    `! ${test} ${target} &&`,
    `! ${test} ${target} then`,
  ]);
  return afters.length === 1 && forms.some((form) => words.endsWith(form));
}

/** Whether a command only starts an environment file, empty or from its example, or deletes a lockfile to remake it. */
export function isHarmless(path: string, command: Command, line: string, commands: Command[], disk: Disk): boolean {
  const { program, args } = command;
  if (among(program, 'rm rimraf unlink')) {
    const remakes = entryFor(REMAKES, baseName(path));
    const isRemake = (later: Command): boolean =>
      among(`${later.program}:${parseOptions(later.args).operands[0] ?? ''}`, remakes ?? '') &&
      isInside(path, later.cwd) &&
      !later.remote;
    return remakes !== undefined && commands.slice(commands.indexOf(command)).some(isRemake);
  }
  if (!ENV_FILE.test(baseName(path)) || command.redirects.some((redirect) => redirect.path === path)) return false;
  if (program !== 'cp') return program === 'touch';
  const { operands, has } = parseOptions(args);
  const [source = '', target = ''] = operands;
  if (operands.length !== 2 || !EXAMPLE.test(baseName(source))) return false;
  return has('-n --no-clobber') || checksFirst(line, command, target) || (disk.isVisible() && !disk.has(path));
}
