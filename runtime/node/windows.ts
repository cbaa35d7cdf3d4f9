// How programs are found and started on Windows. No other system loads this file.
import { statSync } from 'node:fs';
import { win32 } from 'node:path';
import { shellQuoted } from './text.ts';

type Env = Readonly<Record<string, string | undefined>>;

/** The arguments of a `spawn`. */
export interface ProgramStart {
  program: string;
  args: readonly string[];
  env: Env;
}

/** Names have no letter case here. Of two spellings Node passes on the first in sort order, so that one counts. */
function variable(env: Env, name: string): string | undefined {
  const spellings = Object.keys(env).filter((each) => each.toUpperCase() === name);
  return env[spellings.sort()[0] ?? name];
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch (error) {
    // The Microsoft Store's programs are links that can be started and not read.
    return Object(error).code === 'EACCES' && /\\WindowsApps\\/i.test(path);
  }
}

/** Looks on PATH with PATHEXT's endings. A file with no ending, such as npm's shim for sh, is no program here. */
export function findOnWindows(name: string, env: Env, cwd: string = '.'): string | undefined {
  const listed = (variable(env, 'PATHEXT') || '.com;.exe;.bat;.cmd').toLowerCase().split(';');
  const usable = listed.filter((ending) => /^\.(com|exe|bat|cmd)$/.test(ending));
  const endings = /\.(com|exe|bat|cmd)$/i.test(name) ? [''] : usable;
  const folders = /[\\/]/.test(name) ? [cwd] : (variable(env, 'PATH') ?? '').replaceAll('"', '').split(';');
  return folders
    .filter(Boolean)
    .flatMap((folder) => endings.map((ending) => win32.resolve(cwd, folder, name + ending)))
    .find(isFile);
}

export function isBatchFile(path: string): boolean {
  return /\.(bat|cmd)$/i.test(path);
}

/** One word for cmd and for the program behind it. Quotes are doubled, so that cmd never sees itself outside them. */
function batchWord(text: string): string {
  if (/[\r\n]/.test(text)) throw new Error('a .cmd or .bat file cannot be given a line break');
  if (/^[\w./:@+-]+$/.test(text)) return text;
  return `"${text.replace(/\\+(?="|$)/g, '$&$&').replaceAll('"', '""')}"`;
}

/** Only cmd starts a batch file. The line reaches it in a variable, whose value it does not search for `%NAME%`. */
export function startOnWindows(name: string, args: readonly string[], env: Env, cwd?: string): ProgramStart {
  const program = findOnWindows(name, env, cwd);
  if (!program || !isBatchFile(program)) return { program: program ?? name, args, env };
  const line = [program, ...args].map(batchWord).join(' ');
  // A batch file that passes its arguments on with `call` does search them.
  const named = line.match(/(?<=%)[^%:]+(?=(:[^%]*)?%)/g)?.find((each) => variable(env, each.toUpperCase()));
  if (named) throw new Error(`a .cmd or .bat file could take %${named}% for a variable`);
  return {
    program: win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32/cmd.exe'),
    // The space has it put in the quotes that /s takes off.
    args: ['/d', '/v:off', '/s', '/c', ' %HOOKWRIGHT_LINE%'],
    env: { ...env, HOOKWRIGHT_LINE: line },
  };
}

/** Git for Windows puts only git on PATH. The programs in its `bin` folder set up the rest, such as grep. */
export function findGitShell(name: 'sh' | 'bash', env: Env): string | undefined {
  const [bash, git] = [variable(env, 'CLAUDE_CODE_GIT_BASH_PATH'), findOnWindows('git', env)];
  const folders = [
    bash && win32.dirname(bash),
    git && win32.join(git, '../../bin'),
    git && win32.join(git, '../../../bin'),
    win32.join(variable(env, 'PROGRAMFILES') ?? 'C:\\Program Files', 'Git/bin'),
  ];
  const ofGit = folders.flatMap((folder) => (folder ? win32.join(folder, `${name}.exe`) : [])).find(isFile);
  const onPath = findOnWindows(`${name}.exe`, env);
  // Windows' own bash.exe starts WSL, which is another system.
  return ofGit ?? (/\\(System32|WindowsApps)\\/i.test(onPath ?? '') ? undefined : onPath);
}

/** Git's sh reads quotes and wildcards in its own command line, so the command and the file reach it in a variable. */
export function startInGitShell(command: string, file: string | undefined, env: Env): ProgramStart | undefined {
  const program = findGitShell('sh', env);
  const line = `set -- ${file ? shellQuoted(file) : ''}; ${command}`;
  return program
    ? { program, args: ['-c', 'eval "$HOOKWRIGHT_LINE"', 'sh'], env: { ...env, HOOKWRIGHT_LINE: line } }
    : undefined;
}

const PLAIN_PIECE = /'([^']*)'|"\$(\w+)"|"([^"$`\\]*)"|([^\s'"$`\\|&;<>(){}*?[#~])/g;
const PLAIN_WORD = new RegExp(`[ \\t]*(?:&&|(?:${PLAIN_PIECE.source})+)`, 'gy');
const SHELL_WORDS =
  /^(!|\.|:|if|for|while|until|case|echo|printf|test|true|false|exit|export|set|source|exec|command)$/;

/** The words of each command in `a && b`. Undefined for a line that takes a shell, as a pipe or a wildcard does. */
export function plainSteps(command: string, file: string | undefined, env: Env): string[][] | undefined {
  const words = command.trim().match(PLAIN_WORD) ?? [];
  if (words.join('') !== command.trim()) return undefined;
  const unquoted = (_: string, single?: string, name?: string, double?: string, bare?: string): string =>
    name ? ((name === '1' ? file : env[name]) ?? '') : (single ?? double ?? bare ?? '');
  const steps: string[][] = [[]];
  for (const word of words.map((each) => each.trim())) {
    if (word === '&&') steps.push([]);
    else steps.at(-1)?.push(word.replace(PLAIN_PIECE, unquoted));
  }
  return steps.every(([program]) => program && !SHELL_WORDS.test(program)) ? steps : undefined;
}

/** A folder as Git Bash has it on PATH, where a colon would divide it. */
export function gitBashPath(path: string): string {
  return path.replace(/^([a-z]):/i, (_, drive) => `/${drive.toLowerCase()}`).replaceAll('\\', '/');
}
