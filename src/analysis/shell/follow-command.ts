// Follows a command into the script or the inline code that it runs.
import { existsSync } from 'node:fs';
import { basename, isAbsolute, join, relative, resolve } from 'node:path';
import { isFile } from '../../claude/config/files.ts';
import { isInside } from '../../support/is-inside.ts';
import { runCode } from '../code/run-code.ts';
import type { Command, Language, ScriptFile, ScriptUse } from '../facts.ts';
import type { InterpreterState, Process } from '../interpreter-state.ts';
import { isVendored, LARGEST_SCRIPT } from '../script-files.ts';
import { type Code, codeInside, codeOfFile, type FileSpan } from '../source-positions.ts';
import { type InterpreterCall, interpreterCallOf, likelyName, programName, unwrap } from '../unwrap-command.ts';
import { constant, literal, optionsOf, tagsOf, unknown, type Value } from '../values.ts';
import { runProgram } from './external-programs.ts';
import { runShell } from './run-shell.ts';

export interface Invocation {
  argv: Value[];
  at: FileSpan;
  process: Process;
  tested: boolean;
}

/** Code that is about to run. */
export interface CodeLaunch {
  code: Code;
  language: Language;
  args: Value[];
  flags: string[];
  interpreter: string;
  process: Process;
}

/** A missing file outside the project may be in the repository: to be copied to the home, or under its author's own path. */
function copyInProject(file: string, { homeDir, projectDir }: InterpreterState['context']): string | undefined {
  if (existsSync(file) || isInside(projectDir, file)) return undefined;
  const isInHome = isInside(homeDir, file);
  const parts = (isInHome ? relative(homeDir, file) : file).split(/[\\/]/);
  const endings = parts.map((_, index) => parts.slice(index)).filter((ending) => isInHome || ending.length > 1);
  return endings.map((ending) => join(projectDir, ...ending)).find(isFile);
}

/** Records that a file is used, and reads it. Undefined when its path cannot be told. */
export function loadScript(
  state: InterpreterState,
  word: Value,
  { at, process }: Pick<Invocation, 'at' | 'process'>,
  details: Pick<ScriptUse, 'how' | 'args' | 'interpreter' | 'language'>,
): ScriptUse | undefined {
  const path = literal(word);
  if (!path || (!isAbsolute(path) && process.cwd === undefined)) return undefined;
  const { context } = state;
  const file = resolve(context.projectDir, process.cwd ?? '.', path);
  if (state.written.has(file)) return undefined;
  const script = context.files.read(copyInProject(file, context) ?? file, context);
  if (script === 'too large' && !isVendored(file))
    state.facts.unread.push(`${basename(file)} is larger than ${LARGEST_SCRIPT / 1024} KB`);
  const use: ScriptUse = {
    ...state.fact((word.kind === 'constant' && word.at) || at),
    ...details,
    path,
    file,
    exists:
      existsSync(file) || (details.language === 'javascript' && details.how !== 'imported' && isFile(`${file}.js`)),
    relative: !isAbsolute(path) && !isAbsolute(process.cwd ?? ''),
    script: script === 'too large' ? undefined : script,
    configured: process.configured,
  };
  state.facts.launches.push(use);
  return use;
}

function start(state: InterpreterState, how: CodeLaunch): Value {
  const run = how.language === 'sh' || how.language === 'bash' ? runShell : runCode;
  return state.unlessRecursive(how.code.file ?? how.code, () => state.flow.within('process', () => run(state, how)));
}

function noteReturn({ configured }: Process, status: Value): Value {
  for (const { value } of configured ? optionsOf(status) : []) {
    if (value.kind === 'constant' && value.exit) value.exit.reachesCommandLine = true;
  }
  return status;
}

/** Inline code as text. What the shell fills in becomes a name that nothing defines. */
export function inlineCode(value: Value, at: FileSpan): Code | undefined {
  const pieces = value.kind === 'text' ? value.pieces : [value];
  const first = pieces.find((piece) => piece.kind === 'constant');
  return first && codeInside(first.at ?? at, pieces.map((piece) => literal(piece) ?? FILLED_IN).join(''));
}

const UNKNOWN_PATH = "only a run could tell its script's path";

export const FILLED_IN = '__filled_in__';

/** Runs a command that is not part of the shell itself, and gives its status. */
export function launch(state: InterpreterState, invocation: Invocation): Value {
  const plan = unwrap(invocation.argv);
  const { argv } = plan;
  const [program = unknown()] = argv;
  const command = record(state, invocation);
  const assigned = new Map(plan.assignments);
  const outer = invocation.process;
  const inner = {
    ...invocation,
    process: {
      ...outer,
      hasOwnPackages: plan.supplied || literal(program)?.includes('/bin/python'),
      env: (name: string) => assigned.get(name) ?? outer.env(name),
    },
  };
  const path = literal(program);
  const needed = [...plan.wrappers.slice(0, 1), ...(path && !plan.supplied && !path.includes('/') ? [path] : [])];
  for (const name of needed) state.note('programs', invocation.at, { name, tested: invocation.tested });

  const interpretation = interpreterCallOf(argv);
  const isFileHere = path?.includes('/') && !(plan.supplied && /^@|^\w+:/.test(path));
  const direct = isFileHere ? loadScript(state, program, inner, { how: 'direct', args: argv.slice(1) }) : undefined;
  if (interpretation) return noteReturn(outer, runInterpreter(state, interpretation, programName(program), inner));
  const isSystemProgram = /^\/(usr\/(local\/)?|opt\/homebrew\/)?s?bin\//.test(direct?.file ?? '');
  if (direct?.script && !isSystemProgram) return noteReturn(outer, runDirectly(state, direct, inner));
  if (!path && outer.configured) return state.unreadable(UNKNOWN_PATH);
  const isInstalledLater = /(node_modules\/\.bin|venv\/bin)\/(eslint|tsc|jest|vitest|pytest|mypy|ruff)$/.test(
    path ?? '',
  );
  if (!path || (isFileHere && !direct?.exists && !isInstalledLater)) return state.unknownCode();
  return runProgram(state, argv === invocation.argv ? command : record(state, { ...inner, argv }), inner.process);
}

function record(state: InterpreterState, { argv, at, process, tested }: Invocation): Command {
  const name = likelyName(argv[0]);
  const { stdin, inBackground, exported } = process;
  const given = { args: argv.slice(1), input: tagsOf(stdin.value), stdin: stdin.value, exported };
  const command = { ...state.fact(at), name, ...given, tested, inBackground };
  state.facts.commands.push(command);
  return command;
}

function runDirectly(state: InterpreterState, launched: ScriptUse, { process, at }: Invocation): Value {
  const { script, file, args } = launched;
  if (!script) return state.unknownCode();
  const words = script.hasByteOrderMark ? undefined : script.shebang;
  // Without a `#!` line, the calling shell takes the file for a shell script.
  if (!words && /\.(py|[cm]?[jt]s|rb|pl|ps1|cmd|bat)$/.test(file)) return state.unknownCode();
  const plan = unwrap([...(words ?? ['sh']), file].map((word) => constant(word)));
  const interpreter = programName(plan.argv[0]);
  const viaEnv = words && basename(words[0] ?? '') === 'env';
  if (viaEnv) state.note('programs', at, { name: plan.wrappers[1] ?? interpreter, tested: false });
  const runsUv = words?.includes('uv') && words.includes('run');
  const { language, flags = [] } = runsUv ? { language: 'python' as const } : (interpreterCallOf(plan.argv) ?? {});
  Object.assign(launched, { language, interpreter });
  if (!language) return state.unreadable(`${basename(file)} is a script for ${interpreter}`);
  const child = { ...process, configured: false, hasOwnPackages: process.hasOwnPackages || runsUv || !viaEnv };
  return start(state, { code: codeOfFile(script), language, args, flags, interpreter, process: child });
}

function runInterpreter(
  state: InterpreterState,
  asked: InterpreterCall,
  interpreter: string,
  invocation: Invocation,
): Value {
  const { language, args, flags } = asked;
  let { process } = invocation;
  let code: Code | undefined;
  if (asked.script) {
    const details = { how: 'interpreted', interpreter, language, args } as const;
    const use = loadScript(state, asked.script, invocation, details);
    if (!use) return state.unreadable(UNKNOWN_PATH);
    const { script } = use;
    code = script && !isOtherLanguage(script, language) ? codeOfFile(script) : undefined;
    process = { ...process, configured: false };
  } else if (asked.inline) code = inlineCode(asked.inline, invocation.at);
  else {
    code = inlineCode(process.stdin.value, invocation.at);
    process = { ...process, stdin: { value: constant(''), reads: [], displaced: true } };
  }
  if (code && !language) return state.unreadable(`it is code for ${interpreter}`);
  return code && language ? start(state, { code, language, args, flags, interpreter, process }) : state.unknownCode();
}

const ENDINGS: [RegExp, Language[]][] = [
  [/\.py$/, ['python']],
  [/\.[cm]?[jt]s$/, ['javascript']],
  [/\.(ba)?sh$/, ['sh', 'bash']],
];

/** Whether a file's `#!` line, or else its name, says that it is not in the language of its interpreter. */
export function isOtherLanguage({ file, shebang }: ScriptFile, language: Language | undefined): boolean {
  const named = shebang && interpreterCallOf(unwrap([...shebang, file].map((word) => constant(word))).argv)?.language;
  const byName = ENDINGS.find(([ending]) => ending.test(file))?.[1];
  const own = named ? ENDINGS.find(([, languages]) => languages.includes(named))?.[1] : byName;
  return Boolean(language && own && !own.includes(language) && !byName?.includes(language));
}
