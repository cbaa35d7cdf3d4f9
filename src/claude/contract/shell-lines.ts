// Copilot CLI reads a project's Claude Code settings and ignores `args`. It runs these keys, which Claude Code ignores.
import type { CommandHandler } from './handlers.ts';

type ShellLines = Pick<CommandHandler, 'bash' | 'powershell'>;

const PLAIN = /^[\w./:=%+-]+$/;
const PLACEHOLDER = /\$\{(CLAUDE_\w+)\}/;

/** In double quotes, with only Claude Code's placeholders left to expand. */
function quoted(word: string, escaped: (text: string) => string, prefix: string): string {
  if (PLAIN.test(word)) return word;
  const parts = word.split(PLACEHOLDER).map((part, at) => (at % 2 ? `\${${prefix}${part}}` : escaped(part)));
  return `"${parts.join('')}"`;
}

const forBash = (word: string): string => quoted(word, (text) => text.replace(/["`$\\]/g, '\\$&'), '');
const forPowerShell = (word: string): string =>
  quoted(word, (text) => text.replace(/["`$\u201c-\u201e]/g, '`$&'), 'env:');

/** A handler's command and arguments as a line for each shell. None for a handler without `args`. */
export function shellLines(event: string, { command, args, onFailure }: Omit<CommandHandler, 'type'>): ShellLines {
  if (!Array.isArray(args)) return {};
  const words = [command, ...args].map(String);
  // Copilot refuses a tool call whenever its hook fails, even if only its interpreter is missing.
  const failsOpen = event === 'PreToolUse' && onFailure !== 'block';
  return {
    bash: words.map(forBash).join(' ') + (failsOpen ? ' || true' : ''),
    powershell: `& ${words.map(forPowerShell).join(' ')}${failsOpen ? '; exit 0' : ''}`,
  };
}

/** Whether a handler's two lines are still as `shellLines` wrote them, with neither edited by hand. */
export function hasWrittenLines(event: string, { bash, powershell }: ShellLines): boolean {
  const line = String(bash).replace(/ \|\| true$/, '');
  const words = line.match(/"(?:\\.|[^"\\])*"|\S+/gs) ?? [];
  const [command = '', ...args] = words.map((word) => word.replace(/^"|"$/g, '').replace(/\\(.)/gs, '$1'));
  const lines = shellLines(event, { command, args, onFailure: line === bash ? 'block' : 'continue' });
  return lines.bash === bash && lines.powershell === powershell;
}
