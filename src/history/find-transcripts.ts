import { createReadStream, readdirSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { filesUnder, isWithin, statOf } from '../cases/paths.ts';
import type { Site } from '../claude/config/site.ts';
import { parseObject } from '../engines/simulator/answer.ts';
import { MEGABYTE } from '../support/read-text.ts';
import { UserError } from '../support/user-error.ts';

export interface Transcript {
  file: string;
  bytes: number;
  /** Where its session started, if it says. */
  startDir?: string;
}

/** Claude Code cuts the name of a project's folder here, and adds a hash. */
const FOLDER_NAME_LENGTH = 200;
const MAX_LINE_CHARACTERS = 64 * MEGABYTE;
/** The first lines of a transcript are bookkeeping without a cwd. */
const HEAD_LINES = 200;

/** The lines of a file. Not node:readline, which may also split at U+2028 inside a JSON text. */
export async function* linesOf(file: string): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let open = '';
  for await (const chunk of createReadStream(file)) {
    const [first = '', ...others] = decoder.decode(chunk, { stream: true }).split('\n');
    // A line past the limit loses its middle, and so counts as unreadable.
    open = open.length > MAX_LINE_CHARACTERS ? '…' : open + first;
    for (const next of others) {
      yield open;
      open = next;
    }
  }
  if (open !== '') yield open;
}

async function firstCwd(file: string): Promise<string | undefined> {
  let left = HEAD_LINES;
  for await (const line of linesOf(file)) {
    const cwd = parseObject(line)?.cwd;
    if (typeof cwd === 'string' && cwd !== '') return cwd;
    if (--left === 0) break;
  }
  return undefined;
}

/** A subagent's transcript lies under SESSION/subagents, and starts wherever Claude was by then. */
function sessionFileOf(file: string): string {
  const session = `${file.split(`${sep}subagents${sep}`)[0]}.jsonl`;
  return statOf(session)?.isFile() ? session : file;
}

async function oldestFirst(files: readonly string[]): Promise<Transcript[]> {
  const dated = [...new Set(files)].map((file) => ({ file, stats: statOf(file) }));
  const transcripts: Transcript[] = [];
  for (const { file, stats } of dated.sort((a, b) => (a.stats?.mtimeMs ?? 0) - (b.stats?.mtimeMs ?? 0))) {
    transcripts.push({ file, bytes: stats?.size ?? 0, startDir: await firstCwd(sessionFileOf(file)) });
  }
  return transcripts;
}

const transcriptsUnder = (folder: string): string[] =>
  [...filesUnder(folder)].filter((file) => file.endsWith('.jsonl'));

function named(path: string): string[] {
  if (statOf(path)?.isFile()) return [resolve(path)];
  if (!statOf(path)?.isDirectory()) throw new UserError(`--from: ${path} is not a file or a folder. Check the path.`);
  const files = transcriptsUnder(resolve(path));
  if (files.length === 0) throw new UserError(`--from: ${path} holds no .jsonl transcript. Check the path.`);
  return files;
}

/** The transcripts in `from`, or else those of the sessions that started in the project or under it. */
export async function findTranscripts({ configDir, projectDir }: Site, from: readonly string[]): Promise<Transcript[]> {
  if (from.length > 0) return oldestFirst(from.flatMap(named));
  const projects = join(configDir, 'projects');
  const name = projectDir.replace(/[^a-zA-Z0-9]/g, '-').slice(0, FOLDER_NAME_LENGTH);
  const folders = (statOf(projects) ? readdirSync(projects) : []).filter((each) => `${each}-`.startsWith(`${name}-`));
  // The folder of /work/app-two looks like that of /work/app/two, so only the transcript can tell.
  const isOurs = ({ file, startDir }: Transcript): boolean =>
    startDir ? isWithin(projectDir, startDir) : isWithin(join(projects, name), file);
  const found = (await oldestFirst(folders.flatMap((folder) => transcriptsUnder(join(projects, folder))))).filter(
    isOurs,
  );
  if (found.length > 0) return found;
  throw new UserError(
    `Claude Code has no transcript of ${basename(projectDir)} in ${projects}. Name a transcript, or a folder of them, with --from PATH.`,
  );
}
