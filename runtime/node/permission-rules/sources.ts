// The deny and ask rules of a session, as far as a process can see them. They are read afresh for each rewrite.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Place } from '../place.ts';
import { rulesInList } from './match.ts';
import { skillRules } from './skills.ts';

const MANAGED_DIRS = ['/etc/claude-code', '/Library/Application Support/ClaudeCode', 'C:/Program Files/ClaudeCode'];
const MAC_POLICY = 'com.anthropic.claudecode.plist';
const WINDOWS_POLICIES = ['HKLM', 'HKCU'].map((hive) => `${hive}\\SOFTWARE\\Policies\\ClaudeCode`);
/** With these flags, a program gives Claude Code rules over stdin. */
const RULES_ON_STDIN = / --(initialize-fields[ =]\S*(settings|disallowedTools)|managed-settings-in-initialize)/;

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

function rulesInRegistry(key: string): string[] {
  // `reg` fails where there is no such key.
  const { stdout } = require('node:child_process').spawnSync('reg', ['query', key], { encoding: 'utf8' });
  return rulesIn(key, () => /\{[\s\S]*\}/.exec(stdout.toString())?.[0] ?? '');
}

export const configDirOf = ({ homeDir }: Place): string => process.env.CLAUDE_CONFIG_DIR || join(homeDir, '.claude');

export function settingsFiles(place: Place): string[] {
  const { projectDir, workTreeOf } = place;
  const configDir = configDirOf(place);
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
  if (process.platform === 'win32') {
    const query = `(Get-CimInstance Win32_Process -Filter ProcessId=${Number(pid)}).CommandLine`;
    return printedBy('powershell', '-NoProfile', '-Command', query).replace(/\\(")|"/g, '$1');
  }
  const file = `/proc/${pid}/cmdline`;
  return existsSync(file) ? readFileSync(file, 'utf8').replaceAll('\0', ' ') : '';
}

function commandLineRules({ projectDir }: Place): string[] {
  const line = claudeCommandLine();
  const isDriven = /^sdk-(ts|py)/.test(process.env.CLAUDE_CODE_ENTRYPOINT ?? '') && line.includes(' --input-format');
  if (isDriven || RULES_ON_STDIN.test(line))
    throw new Error(
      'a program drives this session, and can set permission rules that no process sees. ' +
        'To rewrite here, install the hook in Node with --in-process --scope user.',
    );
  // Each flag with its values. A dash inside a rule's brackets or a JSON string starts no flag.
  const flags =
    /(?:^| )--(disallowed-?tools|(?:managed-)?settings)[ =](?=((?:"(?:\\.|[^"\\])*"|\([^)]*\)|(?! -)[\s\S])*))/gi;
  return [...line.matchAll(flags)].flatMap(([, flag = '', values = '']) => {
    if (!flag.endsWith('settings')) return rulesInList(values);
    const json = /^\s*(\{[\s\S]*\})/.exec(values)?.[1];
    if (json) return rulesIn(`--${flag}`, () => json);
    // A prompt may follow the file's name.
    return rulesInFile(resolve(projectDir, /^.*?\.json(?= )/.exec(values)?.[0] ?? values.trim()));
  });
}

/** Throws, naming the source, if one is there and cannot be read. */
export function restrictingRules(place: Place, transcript: string): string[] {
  return [
    ...settingsFiles(place).flatMap(rulesInFile),
    ...(process.platform === 'win32' ? WINDOWS_POLICIES.flatMap(rulesInRegistry) : []),
    ...commandLineRules(place),
    ...skillRules([configDirOf(place), join(place.projectDir, '.claude')], transcript, place),
  ];
}
