// What shells, interpreters, xargs and find start.
import { parseFind } from './find.ts';
import { commandsInCode } from './foreign-code.ts';
import { type Analysis, type ChildCommand, type Command, pathOf } from './model.ts';
import { among, parseOptions } from './options.ts';
import { downloaderOf, SOMETHING } from './values.ts';

type Files = Analysis['files'];

const isStdin = (file: string | undefined): boolean => file === undefined || among(file, '- /dev/stdin /dev/fd/0');

/** The text of a script, when it comes from the input or from a file that the same command line made. */
function scriptText(command: Command, file: string | undefined, files: Files): string | undefined {
  return isStdin(file) ? command.stdin : files.get(pathOf(command, file ?? ''));
}

export function shell(command: Command, files: Files): ChildCommand[] {
  const args = command.args.map((arg) => arg.replace(/^\+(?=[a-mo-zO]+$)/, '-'));
  const { has, operands } = parseOptions(args, '-o -O --rcfile --init-file', true);
  if (has('-n --version --help')) return [];
  if (has('-c --command')) return [{ script: operands[0] ?? '', name: operands[1], args: operands.slice(2) }];
  const script = scriptText(command, has('-s') ? undefined : operands[0], files);
  const sameShell = among(command.program, 'source .');
  return script === undefined ? [] : [{ script, args: operands.slice(has('-s') ? 0 : 1), stdin: '', sameShell }];
}

export function switchUser(command: Command): ChildCommand[] {
  const { values, operands, dashesAt } = parseOptions(command.args, '-c -s -u -g --command --shell');
  const [script] = values('-c --command');
  if (script !== undefined) return [{ script }];
  return [dashesAt === undefined ? { script: command.stdin ?? '', stdin: '' } : { argv: operands.slice(dashesAt) }];
}

/** A program in another language: all of it may be a download, or it may call the shell. */
export function interpreter(command: Command, files: Files): ChildCommand[] {
  const { program } = command;
  const codeFlags = program.startsWith('py') ? '-c' : program === 'php' ? '-r' : '-e -E -p --eval --print';
  const given = among(program, 'deno bun') && command.args[0] === 'run' ? command.args.slice(1) : command.args;
  // Beside -e, -p takes no code of its own.
  const args = given
    .filter((arg, at) => !(among(arg, '-p --print') && among(given[at + 1], '-e --eval')))
    .map((arg, at) => (arg === '-pe' || (arg === 'eval' && at === 0) ? '-e' : arg));
  const { has, values, operands, dashesAt } = parseOptions(args, `${codeFlags} -m -W`, true);
  const [module] = values('-m');
  if (module) return [{ argv: [module, ...args.slice(args.indexOf(module) + 1)] }];
  const inline = has(codeFlags);
  const code = inline
    ? values(codeFlags).join('\n')
    : (scriptText(command, dashesAt === 0 ? undefined : operands[0], files) ?? '');
  // A download in the middle of a program is data for it.
  const [firstLine = ''] = code.trimStart().split('\n', 1);
  if (downloaderOf(firstLine) !== undefined) return [{ argv: [firstLine] }];
  return code ? commandsInCode(code) : [];
}

function* eachWith(argv: string[], placeholder: string, items: string[]): Iterable<ChildCommand> {
  for (const item of items) yield { argv: argv.map((arg) => arg.replaceAll(placeholder, () => item)), stdin: '' };
}

export function xargs({ program, args, stdin }: Command): Iterable<ChildCommand> {
  const valued = '-I -J -n -P -L -d -a -s -E -j --max-args --max-procs --delimiter --arg-file --jobs';
  const { operands, values, has } = parseOptions(args, valued, true);
  const listAt = operands.indexOf(':::');
  const words = listAt < 0 ? operands : operands.slice(0, listAt);
  const argv =
    program === 'parallel' ? ['sh', '-c', words.join(' ') + (words.join().includes('{}') ? '' : ' {}')] : words;
  const placeholder = values('-I -J --replace')[0] || (has('-i --replace') || program === 'parallel' ? '{}' : '');
  const input = (stdin ?? '').split(placeholder || has('-0 -d') ? '\n' : /\s+/).filter(Boolean);
  const items = listAt >= 0 ? operands.slice(listAt + 1) : input.length ? input : [SOMETHING];
  if (argv.length === 0) return [{ argv: ['echo', ...items] }];
  return placeholder ? eachWith(argv, placeholder, items) : [{ argv: [...argv, ...items], stdin: '' }];
}

export function* find({ args }: Command): Iterable<ChildCommand> {
  const { runs, found } = parseFind(args);
  for (const argv of runs) yield* eachWith(argv, '{}', found);
}

export function* fd({ args }: Command): Iterable<ChildCommand> {
  const at = args.findIndex((arg) => among(arg, '-x -X --exec --exec-batch'));
  if (at < 0) return;
  const { operands, has } = parseOptions(args.slice(0, at), '-e -t -d -E --extension --type --max-depth --exclude');
  const [pattern = '', ...roots] = operands;
  const name = has('-e --extension') || /\w/.test(pattern) ? SOMETHING : '*';
  const argv = args.slice(at + 1);
  const found = (roots.length ? roots : ['.']).map((root) => `${root}/${name}`);
  yield* eachWith(argv.some((arg) => arg.includes('{')) ? argv : [...argv, '{}'], '{}', found);
}

/** PowerShell's own options that take a value. */
const POWERSHELL_VALUED = /^-(ex\w*|ep|w\w*|version|\w+format|configurationname)$/i;

export function powershell(command: Command, files: Files): ChildCommand[] {
  const { program, args, stdin } = command;
  const flag = args.findIndex((arg) => /^(-c|-command|-f|-file|\/\/?[ck])$/i.test(arg));
  const first = args.findIndex((arg, at) => !/^[-/]\w*$/.test(arg) && !POWERSHELL_VALUED.test(args[at - 1] ?? ''));
  const words = flag >= 0 ? args.slice(flag + 1) : first >= 0 ? args.slice(first) : ['-'];
  const isFile = flag >= 0 ? /^-f/i.test(args[flag] ?? '') : /^\S+\.ps1$/i.test(words[0] ?? '');
  // cmd is given the quotes of a word with spaces. PowerShell joins its arguments without them.
  const kept =
    program === 'cmd' && words.length > 1 ? words.map((word) => (word.includes(' ') ? `"${word}"` : word)) : words;
  const text = isFile ? (scriptText(command, words[0], files) ?? '') : kept.join(' ');
  // In cmd, & divides commands.
  const script = text === '-' ? (stdin ?? '') : program === 'cmd' ? text.replace(/(?<![&>])& /g, '; ') : text;
  return [{ script, powershell: true, stdin: '' }];
}
