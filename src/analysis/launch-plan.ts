// Sees through wrappers, runners and interpreters to the code that a command runs.
import type { Language } from './facts.ts';
import { literal, type Value } from './values.ts';

export interface LaunchPlan {
  /** The program at the centre, and its arguments. */
  argv: Value[];
  /** The wrappers and runners around it, outermost first. */
  wrappers: string[];
  /** Whether a runner supplies the program, so that it need not be on PATH. */
  supplied: boolean;
  assignments: [string, Value][];
}

export interface Interpretation {
  language?: Language;
  /** With neither of these, the code comes from stdin. */
  script?: Value;
  inline?: Value;
  args: Value[];
  flags: string[];
}

interface Wrapper {
  /** Options that take a value. */
  valued?: RegExp;
  /** The word that must follow the name. */
  verb?: RegExp;
  operands?: number;
  supplies?: true;
}

const PACKAGE_RUNNER: Wrapper = { valued: /^(-p|--package|--prefix)$/, supplies: true };
const PYTHON_RUNNER: Wrapper = {
  verb: /^run$/,
  valued: /^(-p|-w|--(with|with-\w+|python|project|directory|env-file|extra|group|package|index|index-url))$/,
  supplies: true,
};
const WRAPPERS = new Map<string, Wrapper>([
  ['env', { valued: /^-[uC]$/ }],
  ['timeout', { valued: /^-[sk]$/, operands: 1 }],
  ['nice', { valued: /^-n$/ }],
  ['nohup', {}],
  ['stdbuf', {}],
  ['npx', PACKAGE_RUNNER],
  ['bunx', PACKAGE_RUNNER],
  ['pnpm', { ...PACKAGE_RUNNER, verb: /^(exec|dlx)$/ }],
  ['yarn', { ...PACKAGE_RUNNER, verb: /^(exec|dlx)$/ }],
  ['uv', PYTHON_RUNNER],
  ['poetry', PYTHON_RUNNER],
  ['pipenv', PYTHON_RUNNER],
  ['pdm', PYTHON_RUNNER],
]);

export const programName = (word: Value | undefined): string => literal(word)?.split('/').at(-1) ?? '';

/** The index of the first word from `start` that is neither an option nor an option's value. */
function afterOptions(argv: Value[], start: number, valued?: RegExp): number {
  let index = start;
  while (/^-./.test(literal(argv[index]) ?? '')) index += valued?.test(literal(argv[index]) ?? '') ? 2 : 1;
  return index;
}

export function unwrap(words: Value[]): LaunchPlan {
  const plan: LaunchPlan = { argv: words, wrappers: [], supplied: false, assignments: [] };
  for (;;) {
    const name = programName(plan.argv[0]);
    const wrapper = WRAPPERS.get(name);
    if (!wrapper) return plan;
    let index = afterOptions(plan.argv, 1, wrapper.valued);
    if (wrapper.verb && !wrapper.verb.test(literal(plan.argv[index++]) ?? '')) return plan;
    if (wrapper.verb) index = afterOptions(plan.argv, index, wrapper.valued);
    // These move to another folder first, so that a relative path means something else.
    if (plan.argv.slice(0, index).some((word) => /^(--directory|-C$)/.test(literal(word) ?? ''))) return plan;
    for (index += wrapper.operands ?? 0; name === 'env'; index++) {
      const [, variable, text] = /^(\w+)=(.*)$/s.exec(literal(plan.argv[index]) ?? '') ?? [];
      if (!variable) break;
      plan.assignments.push([variable, { kind: 'constant', value: text }]);
    }
    if (index >= plan.argv.length) return plan;
    plan.argv = plan.argv.slice(index);
    plan.wrappers.push(name);
    plan.supplied ||= Boolean(wrapper.supplies);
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
  /** Options and verbs with which it runs no script of the user's. */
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
export function interpret(argv: Value[]): Interpretation | undefined {
  const name = programName(argv[0]);
  const interpreter = INTERPRETERS.find(({ names }) => names.test(name));
  if (!interpreter) return undefined;
  const hasVerbs = name === 'bun' || name === 'deno';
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
    else if (hasVerbs && word === 'run') continue;
    else if (hasVerbs && (!/\.[cm]?[jt]sx?$/.test(word) || /^\w+:/.test(word))) return undefined;
    else return { language, script: argv[index], args, flags };
  }
  return { language, args: [], flags };
}
