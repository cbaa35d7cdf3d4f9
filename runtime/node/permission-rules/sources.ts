// The deny and ask rules of a session, as far as a process can see them. They are read afresh for each rewrite.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Place } from '../place.ts';

const MANAGED_DIRS = ['/etc/claude-code', '/Library/Application Support/ClaudeCode', 'C:/Program Files/ClaudeCode'];
const MAC_POLICY = 'com.anthropic.claudecode.plist';

function rulesIn(source: string, read: () => string): string[] {
  try {
    const { deny, ask } = JSON.parse(read().trim() || '{}')?.permissions ?? {};
    return [deny, ask].flat().filter((rule) => typeof rule === 'string');
  } catch {
    throw new Error(`it cannot read the permission rules in ${source}. Make that valid JSON, saved as UTF-8.`);
  }
}

function printedBy(program: string, ...args: string[]): string {
  return require('node:child_process').execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe' });
}

function settingsText(file: string): string {
  // Reading anything but a file could wait without end.
  if (!statSync(file).isFile()) throw new Error('not a file');
  return file.endsWith('.plist')
    ? printedBy('plutil', '-convert', 'json', '-o', '-', file)
    : readFileSync(file, 'utf8');
}

const rulesInFile = (file: string): string[] => rulesIn(file, () => settingsText(file));

export function settingsFiles({ projectDir, homeDir, workTreeOf }: Place): string[] {
  const configDir = process.env.CLAUDE_CONFIG_DIR || join(homeDir, '.claude');
  // Local settings also come from the top of the repository, and in a worktree from the main checkout.
  const top = workTreeOf?.(projectDir) ?? projectDir;
  const git = join(top, '.git');
  const link = statSync(git, { throwIfNoEntry: false })?.isFile() ? readFileSync(git, 'utf8') : '';
  const checkout = resolve(top, /^gitdir: (.*)\.git[\\/]worktrees[\\/]/.exec(link)?.[1] ?? '');
  const managed = MANAGED_DIRS.flatMap((folder) => {
    const dropIns = join(folder, 'managed-settings.d');
    const names = existsSync(dropIns) ? readdirSync(dropIns).filter((name) => /^[^.].*\.json$/.test(name)) : [];
    return [join(folder, 'managed-settings.json'), ...names.map((name) => join(dropIns, name))];
  });
  return [
    join(configDir, 'settings.json'),
    join(configDir, 'remote-settings.json'),
    join(projectDir, '.claude/settings.json'),
    ...[...new Set([projectDir, top, checkout])].map((folder) => join(folder, '.claude/settings.local.json')),
    ...managed,
    ...['', process.env.USER ?? ''].map((user) => join('/Library/Managed Preferences', user, MAC_POLICY)),
  ].filter((file) => existsSync(file));
}

/** The arguments of the Claude Code that started this hook, joined by spaces. */
export function claudeCommandLine(): string {
  const pid = process.env.CLAUDE_PID || String(process.ppid);
  if (process.platform === 'darwin') return printedBy('ps', '-ww', '-o', 'args=', '-p', pid);
  const file = `/proc/${pid}/cmdline`;
  return existsSync(file) ? readFileSync(file, 'utf8').replaceAll('\0', ' ') : '';
}

function commandLineRules({ projectDir }: Place): string[] {
  // Each flag with its values. A dash inside a rule's brackets or a JSON string starts no flag.
  const flags =
    /(?:^| )--(disallowed-?tools|(?:managed-)?settings)[ =](?=((?:"(?:\\.|[^"\\])*"|\([^)]*\)|(?! -)[\s\S])*))/gi;
  return [...claudeCommandLine().matchAll(flags)].flatMap(([, flag = '', values = '']) => {
    if (!flag.endsWith('settings')) return values.match(/[\w*-]+\([\s\S]*?\)(?=$|[\s,])/g) ?? [];
    const json = /^\s*(\{[\s\S]*\})/.exec(values)?.[1];
    if (json) return rulesIn(`--${flag}`, () => json);
    // A prompt may follow the file's name.
    return rulesInFile(resolve(projectDir, /^.*?\.json(?= )/.exec(values)?.[0] ?? values.trim()));
  });
}

/** Throws, naming the source, if one is there and cannot be read. */
export function restrictingRules(place: Place): string[] {
  return [...settingsFiles(place).flatMap(rulesInFile), ...commandLineRules(place)];
}
