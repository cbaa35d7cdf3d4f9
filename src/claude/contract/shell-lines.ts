// Other agents read a project's Claude Code settings and ignore `args`. Copilot CLI runs the keys `bash` and
// `powershell`, which Claude Code ignores. An agent without such keys starts `command` alone, with the payload on stdin.
import type { CommandHandler } from './handlers.ts';
import { lineForBothShells, PYTHON, PYTHON_WORDS, withPlainPython } from './python-line.ts';

type ShellLines = Pick<CommandHandler, 'bash' | 'powershell'>;

const PLAIN = /^[\w./:=%+-]+$/;
const PLACEHOLDER = /\$\{(CLAUDE_\w+)\}/;
/** Started alone, these do nothing with a payload. A shell would run it, and `env` would print the environment. */
const HARMLESS_ALONE = /(^|[\\/])(node|bun|deno|tsx|py|python[\d.]*|uv|poetry|pdm)(\.exe)?$/;

/** In double quotes, with only Claude Code's placeholders left to expand. */
function quoted(word: string, escaped: (text: string) => string, prefix: string): string {
  if (PLAIN.test(word)) return word;
  const parts = word.split(PLACEHOLDER).map((part, at) => (at % 2 ? `\${${prefix}${part}}` : escaped(part)));
  return `"${parts.join('')}"`;
}

const forBash = (word: string): string => quoted(word, (text) => text.replace(/["`$\\]/g, '\\$&'), '');
const forPowerShell = (word: string): string =>
  quoted(word, (text) => text.replace(/["`$\u201c-\u201e]/g, '`$&'), 'env:');

/** A script of a project or a plugin reaches other machines, where Python may have another name. */
const isSharedPython = (command: unknown, [script]: readonly unknown[]): boolean =>
  command === PYTHON && String(script).startsWith('${CLAUDE_');

/** A handler's command and arguments as a line for each shell. None for a handler without `args`. */
export function shellLines(event: string, { command, args, onFailure }: Omit<CommandHandler, 'type'>): ShellLines {
  if (!Array.isArray(args)) return {};
  const program = isSharedPython(command, args)
    ? PYTHON_WORDS
    : { bash: forBash(String(command)), powershell: forPowerShell(String(command)) };
  const words = args.map(String);
  // Copilot refuses a tool call whenever its hook fails, even if only its interpreter is missing.
  const failsOpen = event === 'PreToolUse' && onFailure !== 'block';
  return {
    bash: [program.bash, ...words.map(forBash)].join(' ') + (failsOpen ? ' || true' : ''),
    powershell: `& ${[program.powershell, ...words.map(forPowerShell)].join(' ')}${failsOpen ? '; exit 0' : ''}`,
  };
}

function wordsIn(line: string): string[] {
  const words = withPlainPython(line).match(/"(?:\\.|[^"\\])*"|\S+/gs) ?? [];
  return words.map((word) => word.replace(/^"|"$/g, '').replace(/\\(.)/gs, '$1'));
}

/** Whether a handler's two lines are still as `shellLines` wrote them, with neither edited by hand. */
export function hasWrittenLines(event: string, { bash, powershell }: ShellLines): boolean {
  const line = String(bash).replace(/ \|\| true$/, '');
  const [command = '', ...args] = wordsIn(line);
  const lines = shellLines(event, { command, args, onFailure: line === bash ? 'block' : 'continue' });
  return lines.bash === bash && lines.powershell === powershell;
}

type Launch = { command?: unknown; args?: unknown; bash?: unknown };

/** With its arguments inside `command`. Without `isOneLine`, not for a program that has one name and is harmless alone. */
export function inSafeForm<Handler extends Launch>(handler: Handler, isOneLine: boolean = false): Handler {
  const { args, ...rest } = handler;
  if (Array.isArray(args) && isSharedPython(handler.command, args)) {
    const { bash = '', powershell = '' } = shellLines('', { command: PYTHON, args });
    return { ...rest, command: lineForBothShells(bash, powershell) } as Handler;
  }
  if (!Array.isArray(args) || (!isOneLine && HARMLESS_ALONE.test(String(handler.command)))) return handler;
  return { ...rest, command: [handler.command, ...args].map(String).map(forBash).join(' ') } as Handler;
}

/** Undoes `inSafeForm`. Any other handler stays as it is. */
export function inExecForm<Handler extends Launch>(handler: Handler): Handler {
  if (typeof handler.command !== 'string' || handler.args) return handler;
  const [command = '', ...args] = wordsIn(handler.command);
  const split = { ...handler, command, args };
  const isSame =
    args.length > 0 && !command.includes('=') && inSafeForm(split, Boolean(handler.bash)).command === handler.command;
  return isSame ? split : handler;
}

/** A Python hook's line as the exec form that it stands for, to be read and shown. Any other handler stays as it is. */
export function withPythonUnfolded<Handler extends Launch>(handler: Handler): Handler {
  const { command } = handler;
  return typeof command === 'string' && withPlainPython(command) !== command ? inExecForm(handler) : handler;
}
