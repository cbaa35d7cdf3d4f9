// What a command prints, as far as that matters to the next command of a pipeline or to a substitution.
import { baseName, joinPath } from '../paths.ts';
import type { Place } from '../place.ts';
import { parseFind } from './find.ts';
import { type Analysis, type Command, pathOf } from './model.ts';
import { among, entryFor, gitSubcommand, parseOptions } from './options.ts';
import { save } from './streams.ts';
import { downloadedBy, firstDownload, SOMETHING, sealed, unknownOutput } from './values.ts';
import { hasWildcard } from './wildcards.ts';

type Printer = (command: Command, place: Place, analysis: Analysis) => string | undefined;

const withEscapes = (text: string): string => text.replace(/\\[n0]/g, '\n').replaceAll('\\t', '\t');

function echo({ args }: Command): string {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  return `${withEscapes(start < 0 ? '' : args.slice(start).join(' '))}\n`;
}

function printf({ args }: Command): string | undefined {
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args;
  if (format.length * values.length > 1e7) return undefined;
  let [text, used] = ['', 0];
  do text += withEscapes(format).replace(/%[sbqd]/g, () => values[used++] ?? '');
  while (used > 0 && used < values.length);
  return text;
}

function mktemp({ args }: Command, place: Place): string {
  const options = parseOptions(args, '-p --suffix');
  const [template] = options.operands;
  if (template && !options.has('-t -p --tmpdir')) return template;
  return `${options.values('-p --tmpdir')[0] ?? sealed(joinPath(place.tempDir))}/${template ?? 'tmp.XXXXXX'}`;
}

function list({ args }: Command): string {
  const { operands, has } = parseOptions(args.filter((arg) => !/^-(recurse|force|path)$/i.test(arg)));
  if (args.some((arg) => /^-(filter|include)$/i.test(arg))) return SOMETHING;
  const names = has('-a -A --all --almost-all') ? ['*', '.[!.]*'] : ['*'];
  const entries = operands.flatMap((path) =>
    has('-d') || hasWildcard(path) ? path : names.map((name) => `${path}/${name}`),
  );
  return (entries.length > 0 ? entries : names).join('\n');
}

function git({ args, cwd }: Command, place: Place): string | undefined {
  const { subcommand, rest } = gitSubcommand(args);
  if (subcommand === 'ls-files')
    return rest.every((arg) => among(arg, '-z -o --others --exclude-standard')) ? '*' : SOMETHING;
  if (subcommand === 'diff' && rest.includes('--name-only')) return `./${SOMETHING}`;
  if (subcommand !== 'rev-parse') return undefined;
  const top = sealed(joinPath(place.workTreeOf?.(cwd) ?? place.projectDir));
  if (rest.includes('--show-toplevel')) return top;
  return rest.some((arg) => among(arg, '--git-dir --absolute-git-dir --git-common-dir')) ? `${top}/.git` : SOMETHING;
}

/** A filter that picks some lines turns "everything in a folder" into "something in it". */
function narrow({ stdin, args }: Command): string | undefined {
  return parseOptions(args).has('-v') ? stdin : stdin?.replace(/\*$/gm, SOMETHING);
}

/** The files in which a download is saved. */
export function savedAs({ program, args }: Command): string[] {
  const fromUrl = args
    .filter((arg) => /:\/\/|^[\w-]+\.[\w.-]+\//.test(arg))
    .map((url) => baseName(url.replace(/[?#].*/s, '')));
  if (program === 'curl') {
    const { has, values } = parseOptions(args, '-o -H -X -d -u -A --output --output-dir');
    const names = has('-O --remote-name') ? fromUrl : values('-o --output');
    return names.map((name) => [...values('--output-dir'), name].join('/'));
  }
  if (!program.startsWith('wget')) return args.filter((_, at) => /^(-outfile|-o|--output)$/i.test(args[at - 1] ?? ''));
  const { has, values } = parseOptions(args, '-O -P --output-document --directory-prefix');
  if (has('-O --output-document')) return values('-O --output-document');
  return fromUrl.map((name) => [...values('-P --directory-prefix'), name].join('/'));
}

const download: Printer = (command, _place, { commands, files }) => {
  const text = `${downloadedBy(commands.length - 1)}\n`;
  for (const file of savedAs(command).slice(0, 8)) save(files, pathOf(command, file), text, false);
  return text;
};

/** A download whose checksum or signature is checked is what its publisher meant. */
const verify: Printer = ({ args }, _place, { files }) => {
  if (args.some((arg) => /^(-[a-z]*c|--check|--verify|verify(-blob)?)$/.test(arg)))
    for (const [path, text] of files) if (firstDownload(text)) files.delete(path);
  return undefined;
};

const PRINTERS: Record<string, Printer> = {
  'echo write-output': echo,
  printf,
  mktemp,
  'ls dir gci get-childitem': list,
  git,
  'grep egrep head tail where-object': narrow,
  'sort uniq tr pv envsubst': ({ stdin }) => stdin,
  sed: (command) => (parseOptions(command.args).has('-n') ? narrow(command) : command.stdin),
  tee: (command, _place, { files }) => {
    const { operands, has } = parseOptions(command.args);
    for (const file of operands.slice(0, 8))
      save(files, pathOf(command, file), command.stdin ?? '', has('-a --append'));
    return command.stdin;
  },
  gh: (command, ...rest) => (command.args[0] === 'api' ? download(command, ...rest) : undefined),
  printenv: ({ args }, place) => (args[0] === 'HOME' ? sealed(joinPath(place.homeDir)) : undefined),
  'which command': ({ args }) => `/usr/bin/${args.at(-1)}`,
  'curl wget wget2 fetch http https xh iwr irm invoke-webrequest invoke-restmethod': download,
  'sha256sum sha512sum shasum gpg cosign': verify,
  'new-object': (command, ...rest) =>
    /webclient/i.test(command.args[0] ?? '') ? download(command, ...rest) : undefined,
  cat: (command, _place, { files }) => {
    const { operands } = parseOptions(command.args);
    const contents = operands.map((file) => (file === '-' ? command.stdin : files.get(pathOf(command, file))));
    return operands.length
      ? contents.reduce<string>((all, text) => all + (text ?? unknownOutput('cat')), '')
      : command.stdin;
  },
  find: ({ args }) => parseFind(args).found.join('\n'),
  'pwd get-location': ({ cwd }) => sealed(cwd),
  'realpath readlink': (command) => sealed(pathOf(command, command.args.at(-1) ?? '.')),
  'cygpath wslpath': ({ args }) => args.at(-1),
  dirname: ({ args }) => {
    const path = (args.at(-1) ?? '').replace(/(.)\/$/, '$1');
    return path.includes('/') ? path.slice(0, path.lastIndexOf('/')) || '/' : '.';
  },
  basename: ({ args }) => (args.length === 1 && baseName(args[0] ?? '')) || SOMETHING,
  whoami: (_command, place) => sealed(baseName(joinPath(place.homeDir))),
  'date uuidgen id hostname uname seq': () => SOMETHING,
};

/** Call it while `command` is the last of `analysis.commands`. A download's marker survives any filter. */
export function outputOf(command: Command, place: Place, analysis: Analysis): string {
  const printed = entryFor(PRINTERS, command.program)?.(command, place, analysis);
  return printed ?? `${firstDownload(command.stdin ?? '') ?? unknownOutput(command.program)}\n`;
}
