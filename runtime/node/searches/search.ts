// Which files grep-like programs, the Grep tool and diff look into, and what they print of them.
import { baseName, joinPath, pathBelow } from '../paths.ts';
import type { ToolCall } from '../place.ts';
import { searchOptions } from '../shell/file-use.ts';
import { type Command, pathOf } from '../shell/model.ts';
import { among, type Options, parseOptions } from '../shell/options.ts';
import { type Disk, globTest, type Takes } from './disk.ts';
import { expressionFor, type Syntax } from './pattern.ts';

export interface Search {
  /** The files and folders to search, as written. */
  roots: string[];
  /** What it takes below one of the roots. */
  takes(root: string): Takes;
  followsLinks: boolean;
  /** What it selects of a file's text: undefined for nothing. */
  selects(text: string, path: string): string | undefined;
}

const CONTEXT = '-A -B -C --context --after-context --before-context -1 -2 -3 -4 -5 -6 -7 -8 -9';

function selector(program: string, { has, values, operands }: Options): Search['selects'] {
  const isGrep = program.endsWith('grep');
  const patterns = has('-e --regexp') ? values('-e --regexp') : operands.slice(0, 1);
  let syntax: Syntax = program === 'egrep' || has('-E --extended-regexp') ? 'extended' : 'basic';
  if (!isGrep || has('-P --perl-regexp')) syntax = 'perl';
  if (program === 'fgrep' || has('-F --fixed-strings -Q --literal')) syntax = 'fixed';
  const isSmart = (program === 'ag' || has('-S --smart-case')) && !/(?<!\\)[A-Z]/.test(patterns.join());
  // An inverted search prints what a pattern misses, which a translation that matches more cannot tell.
  const inverts = has('-v --invert-match --files-without-match') || (program !== 'rg' && has('-L'));
  const expression = expressionFor(patterns, syntax, isSmart || has('-i -y --ignore-case'), has('-w --word-regexp'));
  if (!expression || inverts || has('--passthru --passthrough -f --file')) return (text) => text;
  if (has(isGrep ? '-z --null-data' : '-U --multiline')) return (text) => (expression.test(text) ? text : undefined);
  return (text) => {
    const lines = text.split('\n').filter((line) => expression.test(line));
    if (lines.length === 0) return undefined;
    return has(CONTEXT) ? text : lines.join('\n');
  };
}

function grepTakes({ flags, has, values }: Options): Takes {
  const recurses = has('-r -R --recursive --dereference-recursive') || values('-d --directories').includes('recurse');
  const filters = flags
    .filter(({ name }) => among(name, '--include --exclude'))
    .map(({ name, value = '' }) => ({ keeps: name === '--include', fits: globTest(value) }));
  const skipped = values('--exclude-dir').map((glob) => globTest(glob));
  return (path, isFolder) => {
    const name = baseName(path);
    if (!recurses || isFolder) return recurses && !skipped.some((fits) => fits(name, true));
    return filters.findLast(({ fits }) => fits(name, false))?.keeps ?? !filters[0]?.keeps;
  };
}

/** As ripgrep decides: a glob overrides the ignore files, and an exception in those overrides being hidden. */
function ripgrepTakes({ program, args, cwd }: Pick<Command, 'program' | 'args' | 'cwd'>, options: Options, disk: Disk) {
  const { flags, has, values } = options;
  const globs = flags
    .filter(({ name }) => among(name, program === 'rg' ? '-g --glob --iglob' : '--ignore --ignore-dir'))
    .map(({ name, value = '' }) => ({
      keeps: program === 'rg' && value[0] !== '!',
      fits: globTest(value.replace(/^!/, ''), name === '--iglob' || has('--glob-case-insensitive')),
    }));
  const unrestricted =
    args
      .filter((arg) => /^-[a-zA-Z]+$|^--unrestricted$/.test(arg))
      .join()
      .split('u').length - 1;
  const level = !has('-u --unrestricted') ? 0 : program === 'ag' ? 2 : unrestricted;
  const types = program === 'rg' ? values('-t --type') : [];
  const seesHidden = program === 'ack' || level > 1 || has('--hidden -.');
  const seesIgnored =
    program === 'ack' ||
    level > 0 ||
    flags.some(({ name }) => name.startsWith('--no-ignore')) ||
    (program === 'ag' && has('-U -a -t --skip-vcs-ignores --all-types --all-text'));
  const deepest = Number(values('-d --max-depth --depth')[0] ?? Infinity);
  return (root: string): Takes =>
    (path, isFolder) => {
      const name = baseName(path);
      if (isFolder && (pathBelow(path, root) ?? '').split('/').length >= deepest) return false;
      const glob = globs.findLast(({ fits }) => fits(pathBelow(path, cwd) ?? path, isFolder));
      if (glob || (!isFolder && globs.some(({ keeps }) => keeps))) return glob?.keeps ?? false;
      const ignored = seesIgnored ? undefined : disk.isIgnored(path, isFolder, root);
      if (ignored) return false;
      // Of all the types, only the shell's takes in an environment file.
      if (!isFolder && types.length > 0)
        return (
          !/^\.(env|dev\.vars)/.test(name) || types.some((type) => among(type, 'sh all') || name.endsWith(`.${type}`))
        );
      return seesHidden || name[0] !== '.' || ignored === false;
    };
}

function diff(command: Command, disk: Disk): Search {
  const { has, values, operands } = parseOptions(command.args, '-x -X -I -U -C --exclude');
  const sides = operands.slice(-2).map((operand) => pathOf(command, operand));
  const skipped = values('-x --exclude').map((glob) => globTest(glob));
  const takes: Takes = (path, isFolder) =>
    (!isFolder || has('-r --recursive --no-index')) && !skipped.some((fits) => fits(baseName(path), isFolder));
  return {
    roots: operands.slice(-2),
    takes: () => takes,
    followsLinks: true,
    selects(text, path) {
      const texts = sides.flatMap((side, at) => {
        const rest = pathBelow(path, side);
        return rest ? [disk.place.read?.(joinPath(sides[1 - at] ?? side, rest))] : [];
      });
      const isNewShown = has('-N -P --new-file --unidirectional-new-file --no-index');
      const isQuiet = (other?: string): boolean => (other === undefined ? !isNewShown : other === text && !has('-y'));
      return texts.length > 0 && texts.every(isQuiet) ? undefined : text;
    },
  };
}

/** The search that a command makes, if it is one. */
export function searchOf(command: Command, disk: Disk): Search | undefined {
  const { program, args, stdin } = command;
  if (program === 'diff' || (program === 'git' && args.includes('--no-index') && args.includes('diff')))
    return args.some((arg) => /^(-[a-z]*q|--(brief|stat|name-|quiet))/.test(arg)) ? undefined : diff(command, disk);
  if (!among(program, 'grep egrep fgrep rg ag ack')) return undefined;
  const isGrep = program.endsWith('grep');
  const options = searchOptions(program, args);
  const lists = options.has('--files');
  const files = options.operands.slice(lists || options.has('-e -f --regexp --file') ? 0 : 1);
  const readsInput = !isGrep && Boolean(stdin);
  const takes = grepTakes(options);
  return {
    roots: files.length > 0 || readsInput ? files : ['.'],
    takes: isGrep ? () => takes : ripgrepTakes(command, options, disk),
    followsLinks: options.has(isGrep ? '-R --dereference-recursive' : '-L --follow'),
    selects: lists ? (text) => text : selector(program, options),
  };
}

/** The arguments with which the Grep tool starts ripgrep. It sees hidden files, and by default gives only names. */
export function grepToolArgs({ tool_input: input }: ToolCall): string[] {
  const given = (name: string): string[] => (typeof input[name] === 'string' && input[name] ? [input[name]] : []);
  const globs = given('glob')
    .flatMap((text) => text.split(/\s+/))
    .flatMap((word) => (word.includes('{') ? word : word.split(',')));
  return [
    '--hidden',
    '--glob=!.git',
    ...(input.output_mode === 'content' ? [] : ['-l']),
    ...(input['-i'] ? ['-i'] : []),
    ...(input.multiline ? ['-U'] : []),
    ...(['-A', '-B', '-C', 'context'].some((name) => input[name]) ? ['-C1'] : []),
    ...globs.filter(Boolean).map((glob) => `--glob=${glob}`),
    ...given('type').map((type) => `--type=${type}`),
    `--regexp=${input.pattern}`,
  ];
}
