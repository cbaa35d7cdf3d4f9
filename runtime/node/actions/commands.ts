import { existsSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Payload } from '../../../src/contract/payloads.ts';
import type { Place } from '../place.ts';
import { type CommandResult, runCommand } from '../run-command.ts';
import { hideSecrets } from '../secrets.ts';
import { snapshot } from './unchanged.ts';
import { workDir } from './work-dir.ts';

/** A shell command line. `"$1"` in it is the file that the event names. */
export interface ShellJob {
  command: string;
  timeoutSeconds: number;
}

const TAIL_LINES = 40;
const TAIL_CHARACTERS = 4000;
const NOT_FOUND = 127;
const LOCAL_PROGRAMS = ['node_modules/.bin', '.venv/bin'];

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

/** Undefined if the command is about a file and there is none. Throws if it gave no answer of its own. */
async function runJob(
  input: Payload,
  place: Place,
  { command, timeoutSeconds }: ShellJob,
  stdin: string = '',
): Promise<CommandResult | undefined> {
  const cwd = workDir(place);
  const file = fileOf(input, place, cwd);
  if (!file && command.includes('"$1"')) return undefined;
  const env = { ...process.env, PATH: searchPath(place, cwd, file), NO_COLOR: '1' };
  const result = await runCommand('sh', ['-c', command, 'sh', ...(file ? [file] : [])], {
    cwd,
    env,
    timeoutSeconds,
    input: stdin,
  });
  if (result.status !== 'exited') throw new Error(`\`${command}\` ${result.summary}`);
  if (result.exitCode === NOT_FOUND)
    throw new Error(`\`${command}\` needs a program that is missing: ${tailOf(result)}`);
  return result;
}

/** Runs a command with the payload on stdin, and gives what it printed, if anything. Its failure is the hook's own. */
export async function prints(input: Payload, place: Place, job: ShellJob): Promise<string | undefined> {
  const result = await runJob(input, place, job, JSON.stringify(input));
  if (result && !result.ok) throw new Error(`\`${job.command}\` ${result.summary}: ${tailOf(result)}`);
  return result?.stdout.trim() || undefined;
}

/** Runs a command for its effect. Its failure is the hook's own. */
export async function run(input: Payload, place: Place, job: ShellJob): Promise<undefined> {
  await prints(input, place, job);
}

/** Runs a check, and gives the end of its output if it fails. */
export async function fails(
  input: Payload,
  place: Place,
  job: ShellJob & { skipUnchanged?: boolean },
): Promise<string | undefined> {
  const before = job.skipUnchanged ? await snapshot(place, input.transcript_path, job.command) : undefined;
  if (before?.isUnchanged) return undefined;
  const result = await runJob(input, place, job);
  if (result && !result.ok) return tailOf(result) || `It ${result.summary}.`;
  before?.remember();
  return undefined;
}
