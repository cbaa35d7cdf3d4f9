// Starts Python or JavaScript, and gives its exit status.
import { dirname } from 'node:path';
import type { InterpreterState } from '../interpreter-state.ts';
import { moduleType, RUNTIME_BELOW } from '../script-files.ts';
import { type CodeLaunch, FILLED_IN } from '../shell/follow-command.ts';
import type { Code } from '../source-positions.ts';
import { constant, type ObjectValue, object, unknown, type Value } from '../values.ts';
import { evaluate, get } from './evaluate.ts';
import { runPending } from './javascript-event-loop.ts';
import { exitCode, JAVASCRIPT } from './javascript-library.ts';
import { parseJavaScript } from './parse-javascript.ts';
import { parsePython } from './parse-python.ts';
import { PYTHON } from './python-library.ts';
import type { Run } from './run-state.ts';
import { Scope } from './scope.ts';
import { type Program, refusalsWrittenIn } from './syntax-tree.ts';

function read({ library, state, interpreter }: Run, code: Code): Program {
  const isTypeScript = code.file ? /\.[cm]?tsx?$/.test(code.file) : interpreter !== 'node';
  return state.context.files.parsed(code, library.language, ({ text }) => {
    const end = library.language === 'python' ? text.search(RUNTIME_BELOW) : -1;
    if (end >= 0) return { ...parsePython(text.slice(0, end)), bound: undefined, goesOn: true };
    if (library.language === 'python') return parsePython(text);
    return parseJavaScript(text, isTypeScript);
  });
}

/** Whether Node loads the code as an ES module. Bun, Deno and tsx take either kind of code in any file. */
function checkModuleType(run: Run, code: Code, { moduleSyntax }: Program): boolean {
  if (!code.file || !/^node/.test(run.interpreter) || run.hasLoader || run.library !== JAVASCRIPT) return false;
  const type = moduleType(code.file);
  if (moduleSyntax && type === 'commonjs')
    run.state.note('moduleMismatches', code.place(moduleSyntax.from, moduleSyntax.to), {
      written: /^(im|ex)port/.test(code.text.slice(moduleSyntax.from)) ? 'import' : 'top-level await',
    });
  return type === 'module' || Boolean(moduleSyntax);
}

/** Follows a file or inline code, and gives what it exports. Undefined when it cannot be read. */
export function runUnit(run: Run, code: Code, isMain: boolean): Value | undefined {
  const { state, library, unit } = run;
  const program = read(run, code);
  const { tree, error, bound } = program;
  if (error && !code.text.includes(FILLED_IN)) {
    const { problem, certain } = error;
    state.note('syntaxErrors', code.place(error.from, error.to), { problem, certain, language: library.language });
  }
  if (!tree && !error) state.facts.unread.push('it uses syntax that Hookwright does not read');
  if (!tree) return undefined;
  if (program.goesOn) state.unknownCode();
  for (const { from, to, how } of isMain ? refusalsWrittenIn(tree) : [])
    state.facts.writtenRefusals.push({ at: code.place(from, to), how });
  const scope = new Scope();
  const isModule = checkModuleType(run, code, program);
  const isCommonJs = library === JAVASCRIPT && !program.moduleSyntax && !isModule;
  const exports = object([], true);
  const module = object([['exports', exports]], true);
  for (const [name, value] of isCommonJs ? Object.entries({ module, exports }) : []) scope.declare(name, value);
  run.unit = { code, bound, isMain, isModule };
  if (isMain && isCommonJs) run.libraryState.entries.set('require.main', { cell: [{ value: module, when: [] }] });
  state.flow.within('function', () => evaluate(run, tree, scope));
  run.unit = unit;
  if (isCommonJs) return get(run, module, constant('exports'), code.place(0, 0));
  const entries: ObjectValue['entries'] = new Map([...scope.cells].map(([name, cell]) => [name, { cell }]));
  return { kind: 'object', entries, open: true, isModule: true };
}

export function startRun(
  state: InterpreterState,
  library: Run['library'],
  start: Pick<CodeLaunch, 'code' | 'args' | 'interpreter' | 'process'>,
): Run {
  const { code, args, interpreter, process } = start;
  const initial = { modules: new Map(), tries: [], pending: [], libraryState: object() };
  const mainFolder = code.file && dirname(code.file);
  return { state, library, process, interpreter, args, mainFolder, unit: { code, isMain: true }, ...initial };
}

export function runCode(state: InterpreterState, start: CodeLaunch): Value {
  const run = startRun(state, start.language === 'python' ? PYTHON : JAVASCRIPT, start);
  run.hasLoader = start.flags.some((flag) => /^(-r |--(experimental-)?(require|import|loader))/.test(flag));
  // `node -p` prints the value of its code, and a preloaded module can do anything.
  if (start.flags.some((flag) => /^(-pe?|--print|-r |--require|--import)/.test(flag)) && start.language !== 'python') {
    if (!start.code.file) state.print(start.process.stdout, unknown(), start.code.place(0, 0));
    state.unknownCode();
  }
  if (!runUnit(run, start.code, true)) return state.unknownCode();
  runPending(run);
  return exitCode(run);
}
