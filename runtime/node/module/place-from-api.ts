// Conditions read the disk synchronously, but a module has only Claude Code's asynchronous API.
// So a hook runs on guessed answers while the real ones are fetched, and runs again if a guess was wrong.
import { baseName, isInside, joinPath, LONGEST_PATH } from '../paths.ts';
import { type FolderEntry, GIT_TIMEOUT_MS, LARGEST_FILE, type Place } from '../place.ts';
import type { Engine } from './claude-code-api.ts';

/** Each further run follows one more link, work tree or level of folders that the one before did not know of. */
const MAX_RUNS = 100;

/** Cached for the session, since each call to Claude Code costs a fraction of a millisecond. */
interface Session {
  projectDir: string;
  homeDir: string;
  tempDir: string;
  workTree: string | undefined;
  /** Of the four folders above. */
  realPaths: Map<string, string>;
  /** Where Claude was last. */
  cwd: string;
}

let current: Session | undefined;

async function realPath($: Engine, path: string): Promise<string> {
  if (path.length > LONGEST_PATH) return path;
  const found = await $.fs.stat(path, { resolve: true }).catch(() => undefined);
  const parent = joinPath(path, '..');
  return found?.realPath ?? (parent === path ? path : joinPath(await realPath($, parent), baseName(path)));
}

async function workTreeOf($: Engine, folder: string, session?: Session): Promise<string | undefined> {
  if (folder === session?.projectDir) return session.workTree;
  if (folder.length > LONGEST_PATH) return undefined;
  if (await $.fs.exists(joinPath(folder, '.git')).catch(() => false)) return folder;
  const parent = joinPath(folder, '..');
  return parent === folder ? undefined : workTreeOf($, parent, session);
}

async function list($: Engine, folder: string): Promise<FolderEntry[] | undefined> {
  const entries = await $.fs.list(folder).catch(() => undefined);
  return entries?.map(({ name, kind, isLink }) => ({
    name,
    kind: isLink ? 'link' : kind === 'dir' ? 'folder' : 'file',
  }));
}

async function read($: Engine, file: string): Promise<string | undefined> {
  const found = await $.fs.stat(file, { resolve: true }).catch(() => undefined);
  return found?.kind === 'file' && found.size <= LARGEST_FILE ? $.fs.read(file).catch(() => undefined) : undefined;
}

async function git($: Engine, args: string[]): Promise<string | undefined> {
  const start = Date.now();
  const done = await $.process.run(['git', ...args], { timeoutMs: GIT_TIMEOUT_MS }).catch(() => undefined);
  return Date.now() - start >= GIT_TIMEOUT_MS ? undefined : (done?.stdout ?? '');
}

/** Learns the session's folders. A worktree inside the project leaves the project where it was, as for a process. */
export async function readSession($: Engine): Promise<Session> {
  const [root, cwd, home, profile, tmpdir, temp] = await Promise.all([
    $.session.root(),
    $.session.cwd(),
    $.env.get('HOME'),
    $.env.get('USERPROFILE'),
    $.env.get('TMPDIR'),
    $.env.get('TEMP'),
  ]);
  const projectDir = current && isInside(root, current.projectDir) ? current.projectDir : joinPath(root);
  const [homeDir, tempDir] = [joinPath(home || profile || '/'), joinPath(tmpdir || temp || '/tmp')];
  const workTree = await workTreeOf($, projectDir);
  const folders = [...new Set([projectDir, homeDir, tempDir, workTree ?? projectDir])];
  const realPaths = new Map(await Promise.all(folders.map(async (each) => [each, await realPath($, each)] as const)));
  current = { projectDir, homeDir, tempDir, workTree, realPaths, cwd };
  return current;
}

/** The questions to Claude Code during one event. Its hooks share them, so that each is asked once. */
export type Questions = Map<string, Promise<unknown>>;

/** Gives what `decide` gives once all that it asked about the place is confirmed. It may run several times. */
export async function withPlace<T>(
  $: Engine,
  givenCwd: string | undefined,
  questions: Questions,
  decide: (place: Place) => Promise<T>,
): Promise<T> {
  let session = current ?? (await readSession($));
  const once = <Answer>(key: string, ask: () => Promise<Answer>): Promise<Answer> => {
    if (!questions.has(key)) questions.set(key, ask());
    return questions.get(key) as Promise<Answer>;
  };
  const whereNow = givenCwd ?? once('cwd', () => $.session.cwd());
  let cwd = givenCwd ?? session.cwd;
  const answers = new Map<string, unknown>();
  for (let run = 0; run < MAX_RUNS; run++) {
    const pending = new Map<string, Promise<boolean>>();
    const known = new Map(answers);
    const lookUp = <Answer>(key: string, guess: Answer, ask: () => Promise<Answer>) => {
      if (known.has(key)) return known.get(key) as Answer;
      const confirm = (answer: Answer): boolean => answers.set(key, answer) && answer === guess;
      if (!pending.has(key)) pending.set(key, once(key, ask).then(confirm));
      return guess;
    };
    const { projectDir, homeDir, tempDir, workTree, realPaths } = session;
    const place: Place = {
      projectDir,
      homeDir,
      tempDir,
      cwd,
      realPath: (path) => realPaths.get(path) ?? lookUp(`real ${path}`, path, () => realPath($, joinPath(path))),
      list: (folder) => lookUp(`list ${folder}`, undefined, () => list($, folder)),
      read: (file) => lookUp(`read ${file}`, undefined, () => read($, file)),
      git: (args) => lookUp<string | undefined>(`git ${args.join('\0')}`, '', () => git($, args)),
      workTreeOf(folder) {
        const guess = isInside(folder, projectDir) ? workTree : undefined;
        return lookUp(`tree ${folder}`, guess, () => workTreeOf($, joinPath(folder), session));
      },
    };
    const [decided, actualCwd] = await Promise.all([decide(place), whereNow]);
    const wereRight = (await Promise.all(pending.values())).every(Boolean);
    // A move may have been to another project.
    if (actualCwd !== session.cwd) session = Object.assign(await readSession($), { cwd: actualCwd });
    if (wereRight && actualCwd === cwd && session.projectDir === projectDir) return decided;
    cwd = actualCwd;
  }
  throw new Error('its paths lead through too many links');
}
