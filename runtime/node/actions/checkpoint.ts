// Keeps uncommitted work as a commit under refs/hookwright/, by way of an index of its own.
import { accessSync, constants, lstatSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import table from '../../tables/secret-files.json' with { type: 'json' };
import { isListed } from '../globs.ts';
import { forUser } from '../notice.ts';
import type { Place } from '../place.ts';
import { runCommand } from '../run-command.ts';
import { workDir } from './work-dir.ts';

const REFS = 'refs/hookwright';
const MOST_FILES = 2000;
/** A checkpoint holds at most this many times the size of its largest allowed file. */
const TOTAL_FACTOR = 10;
/** No git hook runs, and no setting makes git refuse or write beside the real index. */
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.safecrlf=false',
  'core.splitIndex=false',
  'user.name=Hookwright',
  'user.email=hookwright@localhost',
];

/** Zero for a deleted file, infinite for one that cannot be read, and undefined for a repository inside this one. */
function sizeOf(top: string, path: string, state: string): number | undefined {
  try {
    const stats = lstatSync(join(top, path));
    if (stats.isDirectory()) return state.includes('D') ? 0 : undefined;
    if (stats.isFile()) accessSync(join(top, path), constants.R_OK);
    return stats.size;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EACCES' ? Infinity : 0;
  }
}

/** Tracked files come first and deep ones last, so that a folder of packages cannot crowd out the work. */
function chosenFrom(entries: string[], top: string, largest: number): { kept: string[]; leftOut: string[] } {
  const { 'local settings': _, ...groups } = table.names;
  const secrets = [...Object.values(groups), table.sourceFiles].join(' ').split(' ');
  const rank = (entry: string): number => (entry[0] === '?' ? entry.split('/').length : 0);
  const [kept, leftOut] = [[] as string[], [] as string[]];
  let room = largest * TOTAL_FACTOR;
  for (const entry of entries.sort((a, b) => rank(a) - rank(b))) {
    const path = entry.slice(3);
    const size = kept.length < MOST_FILES ? sizeOf(top, path, entry.slice(0, 2)) : Infinity;
    if (size === undefined) continue;
    if (size > Math.min(largest, room) || (size > 0 && isListed(path, secrets))) leftOut.push(path);
    else {
      kept.push(entry);
      room -= size;
    }
  }
  return { kept, leftOut };
}

const inBrief = (items: string[]): string =>
  items.slice(0, 5).join(', ').replace(/\s+/g, ' ') + (items.length > 5 ? ' and more' : '');

/** Makes a checkpoint if the work differs from the last one. Gives a note on newly left-out files. */
export async function checkpoint(place: Place, keep: number, maxMegabytes: number): Promise<string | undefined> {
  const cwd = workDir(place);
  const top = place.workTreeOf?.(cwd);
  if (!top) return undefined;
  const git = async (args: string[], { input = '', env = {}, mayFail = false } = {}): Promise<string> => {
    const all = ['--no-optional-locks', ...SETTINGS.flatMap((each) => ['-c', each]), ...args];
    const result = await runCommand('git', all, {
      cwd: top,
      input,
      env: { ...process.env, ...env },
      timeoutSeconds: 8,
    });
    if (result.ok || mayFail) return result.stdout.replace(/\n$/, '');
    throw forUser(new Error(`no checkpoint was made, as git ${args[0]} ${result.summary}. ${result.stderr.trim()}`));
  };
  // A repository of dotfiles would bring in the whole home.
  const scope = top === place.homeDir ? cwd : '.';
  const status = await git([
    'status',
    '--porcelain',
    '-z',
    '-uall',
    '--no-renames',
    '--ignore-submodules',
    '--',
    scope,
  ]);
  if (!status) return undefined;
  const { kept, leftOut } = chosenFrom(status.split('\0').filter(Boolean), top, maxMegabytes * 1024 * 1024);
  const head = await git(['rev-parse', '-q', '--verify', 'HEAD'], { mayFail: true });
  const scratch = mkdtempSync(join(place.tempDir, 'hookwright-'));
  const env = { GIT_INDEX_FILE: join(scratch, 'index') };
  let tree: string;
  try {
    await git(['read-tree', head || '--empty'], { env });
    const input = kept.map((entry) => `${entry.slice(3)}\0`).join('');
    await git(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { env, input });
    tree = await git(['write-tree'], { env });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  const newestFirst = async (): Promise<string[][]> => {
    const format = '--format=%(refname)%00%(tree)%00%(body)';
    const lines = (await git(['for-each-ref', '--sort=-refname', format, `${REFS}/[0-9]*`])).split('\n');
    return lines.filter(Boolean).map((line) => line.split('\0'));
  };
  const note =
    leftOut.length > 0
      ? `Checkpoints leave out ${inBrief(leftOut)}: secret by name, unreadable, or past the size limits.`
      : '';
  const [[, lastTree, lastNote] = []] = await newestFirst();
  if (tree === lastTree && note === lastNote) return undefined;
  const input = `${inBrief(kept.map((entry) => entry.trim())) || 'No changes'}\n\n${note}`;
  const commit = await git(['commit-tree', '--no-gpg-sign', ...(head ? ['-p', head] : []), tree], { input });
  const time = new Date().toISOString().replace(/[-:Z]/g, '').replace(/[T.]/g, '-');
  await git(['update-ref', `${REFS}/${time}-${commit.slice(0, 4)}`, commit]);
  // The newest of equal checkpoints stays, so two hooks that prune at once cannot delete each other's only copy.
  const all = await newestFirst();
  const staying = all.filter(([, own], at) => all.findIndex(([, other]) => other === own) === at).slice(0, keep);
  const deletions = all.filter((each) => !staying.includes(each)).map(([ref]) => `delete ${ref}\n`);
  if (deletions.length > 0) await git(['update-ref', '--stdin'], { input: deletions.join(''), mayFail: true });
  return note && note !== lastNote ? note : undefined;
}
