import { isAbsolute, parse, relative, resolve, sep } from 'node:path';
import ignore from 'ignore';
import type { Site } from '../../claude/config/site.ts';
import { PATTERN_SUBJECTS, type PermissionRule } from '../../claude/contract/if-rule.ts';
import { parseShellCommand } from './parse-shell-command.ts';

/** `unsure`: Claude Code cannot tell, and runs the hook anyway. `wrapped`: it fits only behind a wrapper such as `env`. */
export type RuleResult = 'yes' | 'no' | 'unsure' | 'wrapped';

/** `*` matches any text. A trailing ` *` also matches nothing, if it is the only one. */
function fitsWildcard(pattern: string, text: string): boolean {
  const pieces = pattern
    .trim()
    .replace(/ +/g, ' ')
    .split(/(?<!\\)\*+/)
    .map((piece) => piece.replaceAll('\\*', '*').replace(/[^\w ]/g, (sign) => (sign < '\x7f' ? `\\${sign}` : sign)));
  const source = pieces.join('.*');
  return new RegExp(`^${pieces.length === 2 ? source.replace(/ \.\*$/, '(?: .*)?') : source}$`, 's').test(text);
}

function testCommand(pattern: string, command: string): RuleResult {
  const { commands, wrapped, unsure } = parseShellCommand(command);
  const prefix = pattern.endsWith(':*') ? pattern.slice(0, -2) : undefined;
  const fits = (line: string): boolean =>
    prefix === undefined ? fitsWildcard(pattern, line) : `${line} `.startsWith(`${prefix} `);
  if (commands.some(fits)) return 'yes';
  const namesProgramOnly = /^[^\s*]+(?:[ :]?\*)$/.test(pattern.trim());
  if (unsure === 'everything' || (unsure && !namesProgramOnly)) return 'unsure';
  return wrapped.some(fits) ? 'wrapped' : 'no';
}

function fitsPath(pattern: string, path: string, cwd: string, site: Site): boolean {
  const file = resolve(cwd, path);
  if (pattern.startsWith('*') && fitsWildcard(pattern, file.replaceAll(sep, '/'))) return true;
  const roots = { '//': parse(file).root, '~/': site.homeDir, '/': site.projectDir };
  const [start, root] = Object.entries(roots).find(([sign]) => pattern.startsWith(sign)) ?? ['', cwd];
  const inside = relative(root, file).replaceAll(sep, '/');
  if (isAbsolute(inside) || !ignore.isPathValid(inside)) return false;
  const line = start ? `/${pattern.slice(start.length)}` : pattern.replace(/^\.\//, '');
  return ignore().add(line).ignores(inside);
}

/** Whether a rule covers the tool call in a payload, as Claude Code tests a handler's `if`. */
export function testRule(
  { tool, pattern }: PermissionRule,
  payload: Readonly<Record<string, unknown>>,
  site: Site,
): RuleResult {
  if (tool !== payload.tool_name) return 'no';
  if (pattern === undefined) return 'yes';
  const subject = PATTERN_SUBJECTS.get(tool);
  const value = subject && Object(payload.tool_input)[subject.field];
  if (typeof value !== 'string') return 'no';
  if (subject?.as === 'command') return testCommand(pattern, value);
  const cwd = resolve(site.projectDir, String(payload.cwd ?? ''));
  return (subject?.as === 'path' ? fitsPath(pattern, value, cwd, site) : fitsWildcard(pattern, value)) ? 'yes' : 'no';
}
