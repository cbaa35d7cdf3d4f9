// Which files everyday programs read and write.
import { parseFind } from './find.ts';
import type { Command } from './model.ts';
import { among, cmdletPaths, entryFor, gitSubcommand, type Options, parseOptions } from './options.ts';

interface FileUse {
  reads?: string[];
  writes?: string[];
  /** What is copied into a folder. Outside the project it is only a backup. */
  copies?: { source: string; folder: string }[];
  /** Written together with everything below them. */
  removes?: string[];
}

type Usage = (args: string[]) => FileUse;

const reader =
  (valued = ''): Usage =>
  (args) => ({ reads: parseOptions(args, valued).operands });
const writer =
  (valued = ''): Usage =>
  (args) => ({ writes: parseOptions(args, valued).operands });

/** The files of a program whose first operand is a pattern or script, unless one of `scriptFlags` gives that. */
const filesAfterScript = ({ has, operands }: Options, scriptFlags: string): string[] =>
  operands.slice(has(scriptFlags) ? 0 : 1);

const SEARCH_VALUED = '-m -A -B -C --regexp --file --max-count --after-context --before-context --max-depth';
const OWN_VALUED: Record<string, string> = {
  'grep egrep fgrep': '-e -f -d -D --context --include --exclude --exclude-dir --directories',
  rg: '-e -f -g -t -T -d -j -r -E -M --context --glob --iglob --type --type-not --replace --sort --color --max-columns',
  'ag ack': '-G --ignore --ignore-dir --depth',
};

export const searchOptions = (program: string, args: string[]): Options =>
  parseOptions(args, `${SEARCH_VALUED} ${entryFor(OWN_VALUED, program)}`);

/** What a search prints: lines of the files, their names, or at most a count. */
export function searchPrints(program: string, { has }: Options): 'lines' | 'names' | 'counts' {
  if (has('-l --files --files-with-matches --files-without-match --name-only') || (program !== 'rg' && has('-L')))
    return 'names';
  return has('-c -q --count --count-matches --quiet') ? 'counts' : 'lines';
}

const search =
  (program: string): Usage =>
  (args) => {
    const options = searchOptions(program, args);
    if (searchPrints(program, options) !== 'lines') return {};
    const chosen = options.values('-f --file -g --glob --include').filter((glob) => glob[0] !== '!');
    return { reads: [...filesAfterScript(options, '-e -f --regexp --file'), ...chosen] };
  };

function editor(valued: string, scriptFlags: string): Usage {
  return (args) => {
    // BSD sed takes the backup's suffix as a word of its own, and elsewhere the rest of the cluster is the suffix.
    const words = args.filter((arg, at) => !(args[at - 1] === '-i' && /^(\.(bak|orig))?$/.test(arg)));
    const options = parseOptions(
      words.map((arg) => arg.replace(/^(-[a-zE0-9]{0,6}i)\W.*/, '$1')),
      valued,
    );
    const files = filesAfterScript(options, scriptFlags);
    return options.has('-i --in-place --inplace') ? { writes: files } : { reads: files };
  };
}

function awk(args: string[]): FileUse {
  const options = parseOptions(args, '-F -v -f -i');
  const files = filesAfterScript(options, '-f');
  return options.values('-i').includes('inplace') ? { writes: files } : { reads: files };
}

function jq(args: string[]): FileUse {
  const isValue = (at: number): boolean =>
    among(args[at - 1], '--arg --argjson') || among(args[at - 2], '--arg --argjson');
  return { reads: parseOptions(args.filter((_, at) => !isValue(at))).operands.slice(1) };
}

function transfer(valued: string, sourceUse: 'reads' | 'removes' | undefined): Usage {
  return (args) => {
    const { operands, values } = parseOptions(args, `${valued} --target-directory --exclude --include`);
    const [folder] = values('-t --target-directory');
    const sources = folder === undefined ? operands.slice(0, -1) : operands;
    const target = folder ?? operands.at(-1) ?? '.';
    // The target may be a file, or a folder that gets a file of the same name.
    const isFile = folder === undefined && sources.length === 1 && /[^/.]\.\w+$/.test(target);
    const copies = isFile ? [] : sources.map((source) => ({ source, folder: target }));
    return { writes: [target], copies, ...(sourceUse && { [sourceUse]: sources }) };
  };
}

const move = transfer('-t -S', 'removes');
const remove: Usage = (args) => ({ removes: parseOptions(args).operands });

/** A pathspec that leaves files out. */
const EXCLUDING = /^:([!^]|\(.*exclude)/;

function git(args: string[]): FileUse {
  const { subcommand, rest } = gitSubcommand(args);
  if (subcommand === 'mv') return move(rest);
  if (subcommand === 'rm') return rest.includes('--cached') ? {} : remove(rest);
  if (subcommand === 'grep') return search('grep')(rest.filter((arg) => !EXCLUDING.test(arg)));
  if (!among(subcommand, 'show diff blame cat-file') || parseOptions(rest).has('--stat --name-only --name-status'))
    return {};
  const named = parseOptions(rest).operands.filter((operand) => !EXCLUDING.test(operand));
  return { reads: named.map((operand) => operand.slice(operand.indexOf(':') + 1)) };
}

function curl(args: string[]): FileUse {
  const { values } = parseOptions(args, '-o -T -d -F -H -X --output --upload-file --data --data-binary --form');
  const attached = values('-d -F --data --data-binary --form').flatMap(
    (value) => /^(?:\w+=)?@(.+)/.exec(value)?.[1] ?? [],
  );
  return { reads: [...values('-T --upload-file'), ...attached], writes: values('-o --output') };
}

const prefixed = (args: string[], prefix: string): string[] =>
  args.filter((arg) => arg.startsWith(prefix)).map((arg) => arg.slice(prefix.length));

const USAGES: Record<string, Usage> = {
  'cat tac nl less more bat batcat strings xxd od hexdump base64 base32 rev paste diff fc cmp comm column fold uniq':
    reader(),
  'head tail': reader('-n -c'),
  cut: reader('-d -f -c -b'),
  'source . sh bash zsh': (args) => (args.includes('-c') ? {} : { reads: parseOptions(args).operands.slice(0, 1) }),
  'grep egrep fgrep': search('grep'),
  rg: search('rg'),
  'ag ack': search('ag'),
  'sed gsed': editor('-e -f --expression --file', '-e -f --expression --file'),
  'perl ruby': editor('-e -E -M -I', '-e -E'),
  yq: editor('-o -p', ''),
  'awk gawk mawk': awk,
  jq,
  // These print members of an archive.
  tar: ([first = '', ...rest]) => {
    const { has, operands } = parseOptions([first.replace(/^(?!-)/, '-'), ...rest], '-C --directory --exclude');
    return has('-O --to-stdout') ? { reads: operands } : {};
  },
  unzip: (args) => (parseOptions(args).has('-p -c') ? reader('-x')(args) : {}),
  sort: (args) => {
    const { operands, values } = parseOptions(args, '-o -k -t --output');
    return { reads: operands, writes: values('-o --output') };
  },
  'tee sponge touch': writer(),
  patch: (args) => ({ writes: parseOptions(args, '-i -p -d -o').operands.slice(0, 1) }),
  xargs: (args) => ({ reads: parseOptions(args, '-a -I -n -P -d --arg-file', true).values('-a --arg-file') }),
  truncate: writer('-s -r --size'),
  'vi vim nvim nano ed ex': (args) => ({ ...reader('-c')(args), ...writer('-c')(args) }),
  'rm unlink shred rimraf trash': remove,
  'cp copy-item copy cpi xcopy': transfer('-t -S', 'reads'),
  install: transfer('-t -m -o -g', 'reads'),
  'rsync scp': transfer('-e', 'reads'),
  ln: transfer('-t', undefined),
  'mv move-item move mi': move,
  dd: (args) => ({ reads: prefixed(args, 'if='), writes: prefixed(args, 'of=') }),
  find: (args) => {
    const { deletes, found } = parseFind(args);
    return { writes: deletes ? found : [] };
  },
  git,
  curl,
  wget: (args) => ({ writes: parseOptions(args, '-O --output-document').values('-O --output-document') }),
  'get-content gc type import-csv format-hex': (args) => ({ reads: cmdletPaths(args, 0, Infinity) }),
  'iwr irm invoke-webrequest invoke-restmethod': (args) => ({
    reads: args.filter((_, at) => /^-infile$/i.test(args[at - 1] ?? '')),
    writes: args.filter((_, at) => /^-outfile$/i.test(args[at - 1] ?? '')),
  }),
  'select-string sls': (args) => ({
    reads: args.some((arg) => /^-quiet$/i.test(arg))
      ? []
      : cmdletPaths(args, args.some((arg) => /^-pattern$/i.test(arg)) ? 0 : 1, Infinity),
  }),
  findstr: (args) => ({
    reads: args
      .filter((arg) => !/^\/\/?[a-z](:|$)/i.test(arg))
      .slice(args.some((arg) => /^\/\/?[cg]:/i.test(arg)) ? 0 : 1),
  }),
  'set-content add-content ac clear-content clc out-file tee-object new-item ni': (args) => ({
    writes: cmdletPaths(args),
  }),
  'remove-item ri del erase': (args) => ({ removes: cmdletPaths(args, 0, Infinity) }),
  'rename-item ren rni': (args) => ({ removes: cmdletPaths(args) }),
};

/** The arguments that a command uses as files. Redirections are not among them. */
export function fileUseOf({ program, args }: Pick<Command, 'program' | 'args'>): FileUse {
  return entryFor(USAGES, program)?.(args) ?? {};
}
