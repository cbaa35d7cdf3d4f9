import { readdirSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { readTranscript } from '../../runtime/node/transcript-reader.ts';
import { filesUnder, statOf } from '../cases/paths.ts';
import type { Site } from '../claude/config/site.ts';
import { isInside } from '../support/is-inside.ts';
import { UserError } from '../support/user-error.ts';

export interface Transcript {
  file: string;
  bytes: number;
  /** Where its session started, if it says. */
  startDir?: string;
}

/** Claude Code cuts the name of a project's folder here, and adds a hash. */
const FOLDER_NAME_LENGTH = 200;
/** The first lines of a transcript are bookkeeping without a cwd. */
const HEAD_LINES = 200;

function firstCwd(file: string): string | undefined {
  for (const { number, entry } of readTranscript(file)) {
    if (typeof entry?.cwd === 'string' && entry.cwd !== '') return entry.cwd;
    if (number >= HEAD_LINES) break;
  }
  return undefined;
}

/** A subagent's transcript lies under SESSION/subagents, and starts wherever Claude was by then. */
function sessionFileOf(file: string): string {
  const session = `${file.split(`${sep}subagents${sep}`)[0]}.jsonl`;
  return statOf(session)?.isFile() ? session : file;
}

function oldestFirst(files: readonly string[], changedSince: number = 0): Transcript[] {
  return [...new Set(files)]
    .map((file) => ({ file, stats: statOf(file) }))
    .filter(({ stats }) => stats && stats.mtimeMs >= changedSince)
    .sort((a, b) => (a.stats?.mtimeMs ?? 0) - (b.stats?.mtimeMs ?? 0))
    .map(({ file, stats }) => ({ file, bytes: stats?.size ?? 0, startDir: firstCwd(sessionFileOf(file)) }));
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

/** The transcripts of the sessions that started in the project or under it, oldest first. */
export function projectTranscripts({ configDir, projectDir }: Site, changedSince: number = 0): Transcript[] {
  const projects = join(configDir, 'projects');
  const name = projectDir.replace(/[^a-zA-Z0-9]/g, '-').slice(0, FOLDER_NAME_LENGTH);
  const folders = (statOf(projects) ? readdirSync(projects) : []).filter((each) => `${each}-`.startsWith(`${name}-`));
  // The folder of /work/app-two looks like that of /work/app/two, so only the transcript can tell.
  const isOurs = ({ file, startDir }: Transcript): boolean =>
    startDir ? isInside(projectDir, startDir) : isInside(join(projects, name), file);
  const files = folders.flatMap((folder) => transcriptsUnder(join(projects, folder)));
  return oldestFirst(files, changedSince).filter(isOurs);
}

/** The transcripts in `from`, or else the project's. Throws if there are none. */
export function findTranscripts(site: Site, from: readonly string[]): Transcript[] {
  const found = from.length > 0 ? oldestFirst(from.flatMap(named)) : projectTranscripts(site);
  const [projectDir, projects] = [site.projectDir, join(site.configDir, 'projects')];
  if (found.length > 0) return found;
  throw new UserError(
    `Claude Code has no transcript of ${basename(projectDir)} in ${projects}. Name a transcript, or a folder of them, with --from PATH.`,
  );
}
