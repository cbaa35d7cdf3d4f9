// Follows a command into the script or the inline code that it runs.
import { existsSync } from 'node:fs';
import { basename, isAbsolute, resolve } from 'node:path';
import { isFile } from '../claude/config/files.ts';
import type { FileSpan } from '../validate/rule.ts';
import { runCode } from './code/run-code.ts';
import type { Command, Language, ScriptFile, ScriptUse } from './facts.ts';
import { type Interpretation, interpret, programName, unwrap } from './launch-plan.ts';
import type { Machine, Process } from './machine.ts';
import { type Code, codeInside, codeOfFile } from './places.ts';
import { isVendored, LARGEST_SCRIPT } from './script-files.ts';
import { runProgram } from './shell/programs.ts';
import { runShell } from './shell/run-shell.ts';
import { constant, literal, optionsOf, tagsOf, unknown, type Value } from './values.ts';

export interface Invocation {
  argv: Value[];
  at: FileSpan;
  process: Process;
  tested: boolean;
}

/** Code that is about to run. */
export interface Start {
  code: Code;
  language: Language;
  args: Value[];
  flags: string[];
  interpreter: string;
  process: Process;
}

/** Records that a file is used, and reads it. Undefined when its path cannot be told. */
export function locate(
  machine: Machine,
  word: Value,
  { at, process }: Pick<Invocation, 'at' | 'process'>,
  details: Pick<ScriptUse, 'how' | 'args' | 'interpreter' | 'language'>,
): ScriptUse | undefined {
  const path = literal(word);
  if (!path || (!isAbsolute(path) && process.cwd === undefined)) return undefined;
  const { setting } = machine;
  const file = resolve(setting.projectDir, process.cwd ?? '.', path);
  if (machine.written.has(file)) return undefined;
  const script = setting.files.read(file, setting);
  if (script === 'too large' && !isVendored(file))
    machine.facts.unread.push(`${basename(file)} is larger than ${LARGEST_SCRIPT / 1024} KB`);
  const launch: ScriptUse = {
    ...machine.fact((word.kind === 'constant' && word.at) || at),
    ...details,
    path,
    file,
    exists:
      existsSync(file) || (details.language === 'javascript' && details.how !== 'imported' && isFile(`${file}.js`)),
    relative: !isAbsolute(path) && !isAbsolute(process.cwd ?? ''),
    script: script === 'too large' ? undefined : script,
    configured: process.configured,
  };
  machine.facts.launches.push(launch);
  return launch;
}

function start(machine: Machine, how: Start): Value {
  const run = how.language === 'sh' || how.language === 'bash' ? runShell : runCode;
  return machine.unlessRecursive(how.code.file ?? how.code, () =>
    machine.flow.within('process', () => run(machine, how)),
  );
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

export const FILLED_IN = '__filled_in__';

/** Runs a command that is not part of the shell itself, and gives its status. */
export function launch(machine: Machine, invocation: Invocation): Value {
  const plan = unwrap(invocation.argv);
  const { argv } = plan;
  const [program = unknown()] = argv;
  const command = record(machine, invocation);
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
  for (const name of needed)
    machine.facts.programs.push({ ...machine.fact(invocation.at), name, tested: invocation.tested });

  const interpretation = interpret(argv);
  const isFileHere = path?.includes('/') && !(plan.supplied && /^@|^\w+:/.test(path));
  const direct = isFileHere ? locate(machine, program, inner, { how: 'direct', args: argv.slice(1) }) : undefined;
  if (interpretation) return noteReturn(outer, runInterpreter(machine, interpretation, programName(program), inner));
  const isSystemProgram = /^\/(usr\/(local\/)?|opt\/homebrew\/)?s?bin\//.test(direct?.file ?? '');
  if (direct?.script && !isSystemProgram) return noteReturn(outer, runDirectly(machine, direct, inner));
  if (!path || (isFileHere && !direct?.exists)) return machine.unseen();
  return runProgram(machine, argv === invocation.argv ? command : record(machine, { ...inner, argv }), inner.process);
}

function record(machine: Machine, { argv, at, process, tested }: Invocation): Command {
  const name = programName(argv[0]);
  const command = {
    ...machine.fact(at),
    name,
    args: argv.slice(1),
    input: tagsOf(process.stdin.value),
    tested,
    inBackground: process.inBackground,
  };
  machine.facts.commands.push(command);
  return command;
}

function runDirectly(machine: Machine, launched: ScriptUse, { process, at }: Invocation): Value {
  const { script, file, args } = launched;
  if (!script) return machine.unseen();
  const words = script.hasByteOrderMark ? undefined : script.shebang;
  // Without a `#!` line, the calling shell takes the file for a shell script.
  if (!words && /\.(py|[cm]?[jt]s|rb|pl|ps1|cmd|bat)$/.test(file)) return machine.unseen();
  const plan = unwrap([...(words ?? ['sh']), file].map((word) => constant(word)));
  const interpreter = programName(plan.argv[0]);
  const viaEnv = words && basename(words[0] ?? '') === 'env';
  if (viaEnv)
    machine.facts.programs.push({ ...machine.fact(at), name: plan.wrappers[1] ?? interpreter, tested: false });
  const runsUv = words?.includes('uv') && words.includes('run');
  const { language, flags = [] } = runsUv ? { language: 'python' as const } : (interpret(plan.argv) ?? {});
  Object.assign(launched, { language, interpreter });
  if (!language) return machine.unreadable(`${basename(file)} is a script for ${interpreter}`);
  const child = { ...process, configured: false, hasOwnPackages: process.hasOwnPackages || runsUv || !viaEnv };
  return start(machine, { code: codeOfFile(script), language, args, flags, interpreter, process: child });
}

function runInterpreter(machine: Machine, asked: Interpretation, interpreter: string, invocation: Invocation): Value {
  const { language, args, flags } = asked;
  let { process } = invocation;
  let code: Code | undefined;
  if (asked.script) {
    const script = locate(machine, asked.script, invocation, {
      how: 'interpreted',
      interpreter,
      language,
      args,
    })?.script;
    code = script && !isOtherLanguage(script, language) ? codeOfFile(script) : undefined;
    process = { ...process, configured: false };
  } else if (asked.inline) code = inlineCode(asked.inline, invocation.at);
  else {
    code = inlineCode(process.stdin.value, invocation.at);
    process = { ...process, stdin: { value: constant(''), reads: [], displaced: true } };
  }
  if (code && !language) return machine.unreadable(`it is code for ${interpreter}`);
  return code && language ? start(machine, { code, language, args, flags, interpreter, process }) : machine.unseen();
}

const ENDINGS: [RegExp, Language[]][] = [
  [/\.py$/, ['python']],
  [/\.[cm]?[jt]s$/, ['javascript']],
  [/\.(ba)?sh$/, ['sh', 'bash']],
];

/** Whether a file's `#!` line, or else its name, says that it is not in the language of its interpreter. */
export function isOtherLanguage({ file, shebang }: ScriptFile, language: Language | undefined): boolean {
  const named = shebang && interpret(unwrap([...shebang, file].map((word) => constant(word))).argv)?.language;
  const byName = ENDINGS.find(([ending]) => ending.test(file))?.[1];
  const own = named ? ENDINGS.find(([, languages]) => languages.includes(named))?.[1] : byName;
  return Boolean(language && own && !own.includes(language) && !byName?.includes(language));
}
