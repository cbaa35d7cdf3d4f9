import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Payload } from '../../../src/claude/contract/payloads.ts';
import { dataPath, writableDataPath } from '../data-files.ts';
import { forUser } from '../notice.ts';
import type { Place } from '../place.ts';
import { type CommandResult, runCommand } from '../run-command.ts';
import { hideSecrets } from '../secret-checks.ts';
import { field } from '../text-conditions.ts';
import { digest } from './digest.ts';
import { foundNoTests } from './no-tests.ts';
import { snapshot } from './unchanged.ts';
import { runLineOnWindows } from './windows-shell.ts';
import { workDir } from './work-dir.ts';
import { afterWriters, whileWriting } from './writing.ts';

/** A shell command line. `"$1"` in it is the file that the event names. */
export interface ShellJob {
  command: string;
  timeoutSeconds: number;
}

const TAIL_LINES = 40;
const TAIL_CHARACTERS = 4000;
/** The shell's codes for a program that is not executable, or not there. */
const CANNOT_RUN = [126, 127];
/** Lists the commands that the hooks above this process are running. */
const RUNNING = 'HOOKWRIGHT_RUNNING';
export const LOCAL_PROGRAMS = ['node_modules/.bin', '.venv/bin', '.venv/Scripts'];

/** The file that the event names, if it exists and belongs to the project. */
function fileOf(input: Payload, place: Place, root: string): string | undefined {
  const fields: Readonly<Record<string, unknown>> = 'tool_input' in input ? input.tool_input : { ...input };
  const named = fields.file_path ?? fields.notebook_path;
  if (typeof named !== 'string') return undefined;
  // Absolute, so that no name can pass for an option.
  const file = resolve(place.cwd, sep === '/' && !existsSync(named) ? named.replaceAll('\\', '/') : named);
  const real = (path: string): string => place.realPath?.(path) ?? path;
  const inside = relative(real(root), real(file));
  return existsSync(file) && inside.split(sep)[0] !== '..' && !isAbsolute(inside) ? file : undefined;
}

/** The project's own programs come first, nearest to the file first, so that nothing needs npx. */
function searchPath(place: Place, root: string, file?: string): string {
  const folders: string[] = [];
  for (let folder = dirname(file ?? root); folder.length > root.length; folder = dirname(folder)) folders.push(folder);
  const local = [...folders, root, place.projectDir].flatMap((folder) =>
    LOCAL_PROGRAMS.map((bin) => join(folder, bin)),
  );
  return [...new Set(local.filter((bin) => existsSync(bin))), process.env.PATH, '/bin'].join(delimiter);
}

/** The payload fields that a command names, such as HOOKWRIGHT_FIELD_tool_input__command. */
function fieldVariables(input: Payload, command: string): Record<string, string> {
  const named = [...command.matchAll(/HOOKWRIGHT_FIELD_(\w+)/g)];
  return Object.fromEntries(
    named.map(([name, path = '']) => [name, field(input, path.replaceAll('__', '.'))?.replaceAll('\0', '') ?? '']),
  );
}

function tailOf({ stdout, stderr }: CommandResult): string {
  const plain = require('node:util').stripVTControlCharacters(
    `${stdout.trimEnd()}\n${stderr}`.slice(-5 * TAIL_CHARACTERS),
  );
  return hideSecrets(plain)
    .trim()
    .split('\n')
    .slice(-TAIL_LINES)
    .join('\n')
    .slice(-TAIL_CHARACTERS)
    .replace(/^[\udc00-\udfff]/, '');
}

/** At the end of a turn, Claude is told of any failure of a check, even that it could not start. */
const isGate = (input: Payload): boolean => ['Stop', 'SubagentStop'].includes(input.hook_event_name);

/** Undefined if the command is about a file and there is none, or if it has itself started this session. */
async function runJob(
  input: Payload,
  place: Place,
  { command, timeoutSeconds }: ShellJob,
  stdin: string = '',
): Promise<CommandResult | undefined> {
  const cwd = workDir(place);
  const file = fileOf(input, place, cwd);
  if (!file && command.includes('"$1"')) return undefined;
  const running = process.env[RUNNING] ?? '';
  if (running.includes(`<${command}>`)) {
    // Skipping a guard's check would let the call through.
    if (/^(PreToolUse|PermissionRequest)$/.test(input.hook_event_name))
      throw new Error(`\`${command}\` would start itself again`);
    return undefined;
  }
  const env = {
    ...process.env,
    PATH: searchPath(place, cwd, file),
    NO_COLOR: '1',
    ...fieldVariables(input, command),
    [RUNNING]: `${running}<${command}>`,
  };
  // Claude Code ignores a hook that outlasts its timeout, so the time already spent is subtracted.
  const spent = isGate(input) ? Math.floor(process.uptime()) : 0;
  const options = { cwd, env, timeoutSeconds: Math.max(timeoutSeconds - spent, 0.5), input: stdin };
  const result = await (process.platform === 'win32'
    ? runLineOnWindows(command, file, options)
    : runCommand('sh', ['-c', command, 'sh', ...(file ? [file] : [])], options));
  return result.status === 'timeout' ? { ...result, summary: `did not finish in ${timeoutSeconds} s` } : result;
}

const hasAnswered = ({ exitCode }: CommandResult): boolean => exitCode !== null && !CANNOT_RUN.includes(exitCode);

function endingOf(result: CommandResult): string {
  if (result.status !== 'exited' || hasAnswered(result)) return result.summary;
  return 'could not run, as a program is missing or cannot start';
}

/** The error to throw for a command that went wrong. The user is told of each kind of failure once per session. */
function failureOf(input: Payload, place: Place, command: string, result: CommandResult): Error {
  const error = new Error([`\`${command}\` ${endingOf(result)}`, tailOf(result)].filter(Boolean).join(': '));
  const name = `told-${digest(command, result.summary)}`;
  try {
    if (existsSync(dataPath(place, name)) && readFileSync(dataPath(place, name), 'utf8') === input.session_id)
      return error;
    writeFileSync(writableDataPath(place, name), input.session_id);
  } catch {
    // Without the record, the user is told again.
  }
  return forUser(error);
}

/** Runs a command with the payload on stdin, and gives what it printed, if anything. Throws if it crashes. */
export async function prints(input: Payload, place: Place, job: ShellJob): Promise<string | undefined> {
  const result = await runJob(input, place, job, JSON.stringify(input));
  if (!result) return undefined;
  const printed = result.stdout.trim() || undefined;
  // A pipeline has the code of its last program only.
  if (result.ok && !printed && /^sh: .*not found$/m.test(result.stderr))
    throw failureOf(input, place, job.command, { ...result, exitCode: 127 });
  if (result.ok) return printed;
  // Exit 1 without a complaint is an answer: "no" from grep or test, and "they differ" from diff.
  if (result.exitCode === 1 && !result.stderr.trim()) {
    if (!printed || (printed === '0' && job.command.includes('grep'))) return undefined;
    if (/\b(diff|cmp)\b/.test(job.command)) return printed;
  }
  throw failureOf(input, place, job.command, result);
}

/** The file that a command is given after a tool call. */
function editedFile(input: Payload, place: Place, { command }: ShellJob): string | undefined {
  const isGiven = input.hook_event_name === 'PostToolUse' && command.includes('"$1"');
  return isGiven ? fileOf(input, place, workDir(place)) : undefined;
}

/** Runs a command for its effect, with the payload on stdin. Throws if it fails. */
export async function run(input: Payload, place: Place, job: ShellJob): Promise<undefined> {
  const start = (): Promise<CommandResult | undefined> => runJob(input, place, job, JSON.stringify(input));
  const file = editedFile(input, place, job);
  const result = await (file ? whileWriting(file, start) : start());
  if (result && !result.ok) throw failureOf(input, place, job.command, result);
}

interface Check extends ShellJob {
  skipUnchanged?: boolean;
  /** The codes that mean findings. Default: any. */
  exitCodes?: readonly number[];
}

function findingsOf(input: Payload, place: Place, check: Check, result: CommandResult): string | undefined {
  const tail = tailOf(result);
  if (hasAnswered(result) && check.exitCodes?.includes(Number(result.exitCode)) !== false)
    return isGate(input) && foundNoTests(check.command, tail) ? undefined : tail || `It ${result.summary}.`;
  if (!isGate(input)) throw failureOf(input, place, check.command, result);
  return `${tail}\nIt ${endingOf(result)}.`.trim();
}

/** Runs a check, and gives the end of its output if it fails. */
export async function fails(input: Payload, place: Place, check: Check): Promise<string | undefined> {
  // If it is unknown whether files changed, the check runs.
  const before = check.skipUnchanged ? await snapshot(input, place, check.command).catch(() => undefined) : undefined;
  const start = (): Promise<CommandResult | undefined> => runJob(input, place, check);
  const file = editedFile(input, place, check);
  const result = before?.isUnchanged
    ? undefined
    : await (file ? afterWriters(file, check.timeoutSeconds, start) : start());
  const findings = result && !result.ok ? findingsOf(input, place, check, result) : undefined;
  before?.remember(result !== undefined && !findings);
  return findings;
}
