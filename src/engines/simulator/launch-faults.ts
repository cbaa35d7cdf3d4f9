import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import type { CommandHandler } from '../../claude/contract/handlers.ts';
import { findProgram, isExecutable } from '../../support/find-program.ts';
import { type Ending, nonEmpty } from './effect.ts';
import { commandLine, cwdOf, environmentOf, type HandlerStart } from './launch.ts';

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

function firstLine(file: string): string {
  try {
    const start = Buffer.alloc(256);
    const descriptor = openSync(file, 'r');
    const length = readSync(descriptor, start);
    closeSync(descriptor);
    return start.toString('utf8', 0, length).split('\n')[0] ?? '';
  } catch {
    return '';
  }
}

/** Why the system cannot run a file that exists. Its own error, "not found", points the wrong way. */
function programFault(file: string): string | false {
  if (!isFile(file)) return false;
  if (!isExecutable(file)) return `${file} has no run bit. Use chmod +x, or name its interpreter in the command.`;
  const line = firstLine(file);
  if (line.endsWith('\r')) return `${file} has CRLF line ends, which the system cannot run. Save it with LF line ends.`;
  const interpreter = /^#!\s*(\S+)/.exec(line)?.[1];
  return (
    interpreter !== undefined &&
    !existsSync(interpreter) &&
    `Its interpreter ${interpreter} is missing. Mend the #! line.`
  );
}

function execFormFaults(words: string[], cwd: string, env: NodeJS.ProcessEnv): string[] {
  const [program = ''] = words;
  const unexpanded = words.find((word) => /^(~|\$\{?\w+\}?)\//.test(word));
  const isMissing = !isFile(resolve(cwd, program)) && !findProgram(program, env);
  return nonEmpty(
    unexpanded &&
      `With args there is no shell, so ${unexpanded} is not expanded. Only \${CLAUDE_PROJECT_DIR} and a plugin's placeholders are, with their braces.`,
    isMissing && /^[^\s/]+\s/.test(program) && 'With args, command is one program. Move its other words into args.',
    isMissing &&
      !/[\s/]/.test(program) &&
      `The program ${program} is not on PATH. Install it, or use one that everyone has.`,
  );
}

function shellFormFaults(command: string, env: NodeJS.ProcessEnv): string[] {
  const unquoted = /\$\{?(CLAUDE_\w+)/.exec(command.replace(/"[^"]*"|'[^']*'/g, ''))?.[1];
  return nonEmpty(
    unquoted &&
      /\s/.test(env[unquoted] ?? '') &&
      `$${unquoted} is not quoted, so the shell splits the path at its space. Put it in double quotes.`,
    /(?:^|\s)'\$\{?CLAUDE_/.test(command) && 'Single quotes stop the placeholder from expanding. Use double quotes.',
  );
}

/** The words of the command line, roughly as its program gets them. */
export function wordsOf(handler: CommandHandler, env: NodeJS.ProcessEnv): string[] {
  const expanded = (word: string): string =>
    word
      .replace(/^~(?=\/)/, '$$HOME')
      .replace(/["']/g, '')
      .replace(/\$\{?(\w+)\}?/g, (all, name) => env[name] ?? all);
  return handler.args
    ? commandLine(handler, env)
    : (handler.command.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map(expanded);
}

/** What a look at the command line and the disk adds to the error of a hook that failed. */
export function launchFaults(handler: CommandHandler, launch: HandlerStart): string[] {
  const env = environmentOf(launch);
  const cwd = cwdOf(launch);
  const words = wordsOf(handler, env);
  const { projectDir } = launch.configuration.site;
  const strayed = words.find(
    (word) => !isAbsolute(word) && !isFile(resolve(cwd, word)) && isFile(resolve(projectDir, word)),
  );
  const [program = ''] = words;
  return [
    ...(handler.args ? execFormFaults(words, cwd, env) : shellFormFaults(handler.command, env)),
    ...nonEmpty(
      program.includes('/') && programFault(resolve(cwd, program)),
      strayed && `${strayed} is a relative path, and Claude has moved to ${cwd}. Start it with \${CLAUDE_PROJECT_DIR}.`,
    ),
  ];
}

/** Signs, in a hook that ended with exit 0, that it never did its job. */
export function hiddenFaults({ command, args }: CommandHandler, { stdout, stderr, exitCode }: Ending): string[] {
  if (exitCode !== 0 || stdout.trim()) return [];
  const tail = args
    ? undefined
    : /(?:\|\||;)\s*(?:true|:|exit 0)\s*$|\|\s*(?:tee|cat|head|tail)\b.*$/.exec(command)?.[0];
  const missing = /([^\s:]+): (?:command )?not found$/m.exec(stderr.slice(0, 2000))?.[1];
  return nonEmpty(
    missing &&
      `The program ${missing} is not on PATH, yet the hook exits 0 as if all were well. Install it, or check for it.`,
    tail &&
      stderr.trim() &&
      `The "${tail}" on its command line hides the script's exit code, so it cannot block. Remove it if it should.`,
  );
}
