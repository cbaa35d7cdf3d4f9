/** Whether a space-separated list holds a word. Tables are such lists because a string costs nothing to load. */
export function among(word: string | undefined, list: string): boolean {
  if (!word) return false;
  for (let at = list.indexOf(word); at >= 0; at = list.indexOf(word, at + 1)) {
    if ((list[at - 1] ?? ' ') === ' ' && (list[at + word.length] ?? ' ') === ' ') return !word.includes(' ');
  }
  return false;
}

/** A table's entry for a program, where each key is a space-separated list of programs. */
export function entryFor<T>(table: Readonly<Record<string, T>>, program: string): T | undefined {
  const known = lookedUp.get(table) ?? new Map<string, unknown>();
  if (!known.has(program)) {
    const key = Object.keys(table).findLast((programs) => among(program, programs));
    // An in-process hook lives for a whole session.
    if (known.size > 1000) known.clear();
    lookedUp.set(table, known.set(program, key && table[key]));
  }
  return known.get(program) as T | undefined;
}

const lookedUp = new WeakMap<object, Map<string, unknown>>();

export interface Options {
  flags: { name: string; value: string | undefined }[];
  operands: string[];
  /** How many operands stand before `--`, when there is one. */
  dashesAt: number | undefined;
  /** `names` is a space-separated list, such as '-f --force'. */
  has(names: string): boolean;
  /** As `has`, but a long option may be cut short, as GNU tools and git allow. */
  hasLong(names: string): boolean;
  values(names: string): string[];
}

/**
 * Splits arguments as getopt does. `valued` lists the options that take a value.
 * With `leading`, the first operand ends the options, as it does for a wrapper such as sudo.
 */
export function parseOptions(args: readonly string[], valued = '', leading = false): Options {
  const flags: Options['flags'] = [];
  const operands: string[] = [];
  let dashesAt: number | undefined;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? '';
    if (dashesAt !== undefined || (leading && operands.length > 0) || arg[0] !== '-' || arg === '-') operands.push(arg);
    else if (arg === '--') dashesAt = operands.length;
    else if (among(arg, valued)) flags.push({ name: arg, value: args[++index] });
    else if (arg[1] === '-') {
      const equals = arg.indexOf('=');
      flags.push(
        equals < 0 ? { name: arg, value: undefined } : { name: arg.slice(0, equals), value: arg.slice(equals + 1) },
      );
    } else {
      for (let at = 1; at < arg.length; at++) {
        if (arg.indexOf(arg.charAt(at), 1) < at) continue;
        const name = `-${arg[at]}`;
        const takesValue = among(name, valued);
        flags.push({ name, value: takesValue ? arg.slice(at + 1) || args[++index] : undefined });
        if (takesValue) break;
      }
    }
  }
  return {
    flags,
    operands,
    dashesAt,
    has: (names) => flags.some(({ name }) => among(name, names)),
    hasLong: (names) =>
      flags.some(({ name }) => (name.length > 2 ? ` ${names}`.includes(` ${name}`) : among(name, names))),
    values: (names) => flags.flatMap(({ name, value }) => (value !== undefined && among(name, names) ? [value] : [])),
  };
}

/** Splits git's own options from its subcommand and that one's arguments. */
export function gitSubcommand(args: readonly string[]): { own: Options; subcommand: string; rest: string[] } {
  const own = parseOptions(args, '-C -c --git-dir --work-tree --namespace --config-env', true);
  const [subcommand = '', ...rest] = own.operands;
  return { own, subcommand, rest };
}

const CMDLET_VALUED =
  /^-(pattern|value|encoding|erroraction|ea|exclude|include|filter|context|totalcount|tail|head|first|itemtype|inputobject|newname|delimiter)$/i;

/** The files of a PowerShell command: those after -Path, or else `count` of its operands from `start`. */
export function cmdletPaths(args: readonly string[], start = 0, count = 1): string[] {
  const named = args.findIndex((arg) => /^-(literal|file)?path$/i.test(arg));
  const operands = args.filter((arg, at) => at > named && arg[0] !== '-' && !CMDLET_VALUED.test(args[at - 1] ?? ''));
  return (named < 0 ? operands.slice(start) : operands).slice(0, count);
}
