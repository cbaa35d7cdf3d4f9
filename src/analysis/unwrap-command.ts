// Sees through wrappers, runners and interpreters to the code that a command runs.
import { among, entryFor } from '../../runtime/node/shell/options.ts';
import { WRAPPERS } from '../../runtime/node/shell/wrappers.ts';
import type { Language } from './facts.ts';
import { literal, optionsOf, type Value } from './values.ts';

export interface UnwrappedCommand {
  /** The innermost program, and its arguments. */
  argv: Value[];
  /** The wrappers and runners around it, outermost first. */
  wrappers: string[];
  /** Whether a runner supplies the program, so that it need not be on PATH. */
  supplied: boolean;
  assignments: [string, Value][];
}

export interface InterpreterCall {
  language?: Language;
  /** With neither of these, the code comes from stdin. */
  script?: Value;
  inline?: Value;
  args: Value[];
  flags: string[];
}

/** The wrappers that supply the program, so that it need not be on PATH. */
const RUNNERS = 'npx bunx pnpm yarn uv poetry pipenv pdm';
/** The wrappers that are followed. Others, such as sudo, can change what the program sees or how it ends. */
const FOLLOWED = `env timeout nice nohup stdbuf ${RUNNERS}`;
/** These move to another folder first, so that a relative path means something else. */
const CHANGES_FOLDER = /^(-[CF]$|--(directory|dir|chdir|cwd|filter)\b)/;

export const programName = (word: Value | undefined): string => literal(word)?.split('/').at(-1) ?? '';

/** The same, or else its default, as in `${TOOL:-tool}`, or the name that was looked up on PATH. */
export function likelyName(word: Value | undefined): string {
  const names = (word ? optionsOf(word) : []).map(({ value }) =>
    value.kind === 'unknown' && value.sense === 'present'
      ? /^program\.(.*)/.exec(value.from.join())?.[1]
      : programName(value),
  );
  return names.find(Boolean) ?? '';
}

/** The index of the first word from `start` that is neither an option nor an option's value. */
function afterOptions(argv: Value[], start: number, { valued = '', script = '' }: (typeof WRAPPERS)[string]): number {
  // On a `#!` line, what follows `env -S` is already split into words.
  const takesValue = (option?: string): boolean => among(option, valued) && !among(option, script);
  let index = start;
  while (/^-./.test(literal(argv[index]) ?? '')) index += takesValue(literal(argv[index])) ? 2 : 1;
  return index;
}

export function unwrap(words: Value[]): UnwrappedCommand {
  const plan: UnwrappedCommand = { argv: words, wrappers: [], supplied: false, assignments: [] };
  for (;;) {
    const name = programName(plan.argv[0]);
    const wrapper = among(name, FOLLOWED) && entryFor(WRAPPERS, name);
    if (!wrapper) return plan;
    let index = afterOptions(plan.argv, 1, wrapper);
    if (wrapper.subcommands && !among(literal(plan.argv[index++]), wrapper.subcommands)) return plan;
    if (wrapper.subcommands) index = afterOptions(plan.argv, index, wrapper);
    if (plan.argv.slice(0, index).some((word) => CHANGES_FOLDER.test(literal(word) ?? ''))) return plan;
    for (index += wrapper.skip ?? 0; name === 'env'; index++) {
      const [, variable, text] = /^(\w+)=(.*)$/s.exec(literal(plan.argv[index]) ?? '') ?? [];
      if (!variable) break;
      plan.assignments.push([variable, { kind: 'constant', value: text }]);
    }
    if (index >= plan.argv.length) return plan;
    plan.argv = plan.argv.slice(index);
    plan.wrappers.push(name);
    plan.supplied ||= among(name, RUNNERS);
    if (name === 'uv' && literal(plan.argv[0])?.endsWith('.py'))
      plan.argv = [{ kind: 'constant', value: 'python' }, ...plan.argv];
  }
}

interface Interpreter {
  names: RegExp;
  language?: Language;
  /** The option that is followed by code. */
  inline: RegExp;
  valued?: RegExp;
  /** Options and subcommands with which it runs no script of the user's. */
  other?: RegExp;
}

const SHELL = { inline: /^-\w*c\w*$/, valued: /^[-+]\w*[oO]$/, other: /^(-n|--version)$/ };
const NODE = {
  language: 'javascript',
  inline: /^(-e|--eval|-p|--print|-pe)$/,
  valued: /^(-r|--require|--import|--loader|--env-file|--input-type|--tsconfig|--project|-P|--cwd|--config)$/,
  other: /^(-v|-c|--version|--check|--test|--run)$/,
} as const;
const INTERPRETERS: Interpreter[] = [
  { names: /^(sh|dash)$/, language: 'sh', ...SHELL },
  { names: /^bash$/, language: 'bash', ...SHELL },
  { names: /^(zsh|ksh|fish)$/, ...SHELL },
  {
    names: /^(python[\d.]*|py)$/,
    language: 'python',
    inline: /^-\w*c$/,
    valued: /^-[WX]$/,
    other: /^-(\w*m|V|-version)/,
  },
  { names: /^(node|nodejs|tsx|ts-node|bun|deno)$/, ...NODE },
  { names: /^(ruby|perl|php)$/, inline: /^-\w*[eEr]$/, valued: /^-I$/, other: /^(-v|-c|-l|-S|--version)$/ },
];

/** What an interpreter is asked to run. Undefined for any other command. */
export function interpreterCallOf(argv: Value[]): InterpreterCall | undefined {
  const name = programName(argv[0]);
  const interpreter = INTERPRETERS.find(({ names }) => names.test(name));
  if (!interpreter) return undefined;
  const hasSubcommands = name === 'bun' || name === 'deno';
  const { language } = interpreter;
  const flags: string[] = [];
  for (let index = 1; index < argv.length; index++) {
    const word = literal(argv[index]) ?? '';
    const args = argv.slice(index + 1);
    if (interpreter.other?.test(word)) return undefined;
    if (interpreter.inline.test(word))
      return { language, inline: args[0], args: args.slice(1), flags: [...flags, word] };
    if (word === '-' || word === '-s') return { language, args, flags };
    if (word.startsWith('-')) flags.push(interpreter.valued?.test(word) ? `${word} ${literal(argv[++index])}` : word);
    // Their first word can also be a command of their own, or a script in package.json.
    else if (hasSubcommands && word === 'run') continue;
    else if (hasSubcommands && (!/\.[cm]?[jt]sx?$/.test(word) || /^\w+:/.test(word))) return undefined;
    else return { language, script: argv[index], args, flags };
  }
  return { language, args: [], flags };
}
