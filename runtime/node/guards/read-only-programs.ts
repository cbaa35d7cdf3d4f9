// The programs that `readOnly` knows. A command with a flag that is not listed here is not read-only.
import table from '../../tables/read-only.json' with { type: 'json' };
import { among, entryFor, type Options, parseOptions } from '../shell/options.ts';

/** What a read-only command looks at. */
export interface Reading {
  /** Files whose content it shows. */
  contents?: string[];
  /** Files and folders of which it shows only names and sizes. */
  names?: string[];
  /** Folders whose every file it searches, hidden ones included. */
  trees?: string[];
}

interface Program {
  shows: string;
  letters: string;
  long?: string;
  valued?: string;
  most?: number;
  never?: string;
  script?: string;
}

/** The options, if all of them are known to be harmless. */
function known(
  args: string[],
  { letters, long = '', valued = '', most = Infinity, never }: Program,
): Options | undefined {
  const options = parseOptions(args, valued);
  const { flags, operands } = options;
  const isKnown = ({ name }: { name: string }): boolean =>
    among(name, `${long} ${valued}`) || (name.length === 2 && letters.includes(name.charAt(1)));
  if (operands.length > most || (never && args.some((arg) => arg.match(never)))) return undefined;
  // After `--grep --` the program may read as a flag what we took for an operand.
  return flags.every(isKnown) && !operands.some((word) => /^-./.test(word)) ? options : undefined;
}

function search({ has, operands, values }: Options): Reading {
  const files = operands.slice(has('-e --regexp --files') ? 0 : 1);
  const chosen = [...values('--include'), ...values('-g --glob').filter((glob) => glob[0] !== '!')];
  const everything = has('-r --recursive') && chosen.length === 0;
  return { contents: [...files, ...chosen], trees: everything ? (files.length ? files : ['.']) : [] };
}

function find(args: string[]): Reading | undefined {
  const start = args.findIndex((arg) => /^(-|[(!]$)/.test(arg));
  for (let at = start < 0 ? args.length : start; at < args.length; at++) {
    if (among(args[at], table.find.valued)) at++;
    else if (!among(args[at], table.find.plain)) return undefined;
  }
  return { names: start < 0 ? args : args.slice(0, start) };
}

function git(args: string[]): Reading | undefined {
  const words = args[0] === '--no-pager' ? args.slice(1) : args;
  if (table.gitLines.some((line) => line.replace(' ', '\0') === words.join('\0'))) return {};
  const entry = entryFor<Program>(table.git, words[0] ?? '');
  const options = entry && known(words.slice(1), entry);
  if (!options) return undefined;
  if (entry.shows === 'list') return options.operands.length === 0 || options.has('-l --list') ? {} : undefined;
  // `HEAD:.env` names a file too.
  return { contents: options.operands.flatMap((operand) => operand.split(':')) };
}

/** What the command looks at, or undefined unless it is known only to read. */
export function readingOf(program: string, args: string[]): Reading | undefined {
  if (among(program, table.anyArguments)) return {};
  if (program === 'find') return find(args);
  if (program === 'git') return git(args);
  const entry = entryFor<Program>(table.programs, program);
  const options = entry && known(args, entry);
  if (!options) return undefined;
  const { operands } = options;
  if (entry.script) return operands[0]?.match(entry.script) ? { contents: operands.slice(1) } : undefined;
  if (entry.shows === 'matches') return search(options);
  return entry.shows === 'names' ? { names: operands } : { contents: operands, [entry.shows]: operands };
}
