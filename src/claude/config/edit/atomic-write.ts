import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isNullDevice, statIfPresent } from '../../../support/read-text.ts';
import { UserError } from '../../../support/user-error.ts';

export { readBytes } from '../../../support/read-text.ts';

/** The ending of a file that is being written, after the id of the process that writes it. */
export const DRAFT_SUFFIX = '.hookwright-tmp';

export function sameBytes(one: Buffer | undefined, other: Buffer | undefined): boolean {
  return one && other ? one.equals(other) : one === other;
}

/** Where a write to `path` belongs: past every symlink, even one whose target does not exist yet. */
export function realTarget(path: string): string {
  if (fs.existsSync(path) || dirname(path) === path) return fs.realpathSync(path);
  statIfPresent(path); // Throws on a loop of links.
  const folder = realTarget(dirname(path));
  const here = join(folder, basename(path));
  const isLink =
    statIfPresent(folder)?.isDirectory() && fs.lstatSync(here, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realTarget(resolve(folder, fs.readlinkSync(here))) : here;
}

function accessFault(path: string): string | undefined {
  try {
    fs.accessSync(path, fs.constants.W_OK);
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code;
  }
}

/** Refuses a path that may not be written. Replacing a file by renaming would get past its own permissions. */
export function checkWritable(path: string): void {
  let nearest = path;
  while (!statIfPresent(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  const stats = fs.statSync(nearest);
  const refuse = (cause: string, fix: string): never => {
    throw new UserError(`${nearest} ${cause}. Nothing was changed.\n${fix}`);
  };
  const fault = accessFault(nearest);
  // On macOS, the sandbox answers EPERM.
  if (isNullDevice(stats) || fault === 'EROFS' || (fault === 'EPERM' && process.platform === 'darwin'))
    refuse(
      'is protected from writing',
      "Claude Code's sandbox does that to settings, hooks and skills. Run the same command outside it, such as in your own terminal.",
    );
  if (nearest !== path && !stats.isDirectory()) refuse('is not a folder', 'Move it away and try again.');
  // Root has access to everything, so the mode counts too.
  if (fault || (stats.isFile() && (stats.mode & 0o222) === 0))
    refuse('is read-only', 'If it may be changed, make it writable (chmod u+w) and try again.');
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Deletes what a process that was killed while writing has left in a folder. */
export function removeDrafts(folder: string, recursive: boolean = false): void {
  if (!statIfPresent(folder)?.isDirectory() || accessFault(folder)) return;
  for (const entry of fs.readdirSync(folder, { recursive, withFileTypes: true })) {
    const pid = entry.isFile() && entry.name.endsWith(DRAFT_SUFFIX) ? Number(entry.name.split('.').at(-2)) : 0;
    if (pid > 0 && !isRunning(pid)) fs.rmSync(join(entry.parentPath, entry.name), { force: true });
  }
}

/**
 * Replaces a file atomically, or deletes it if `bytes` is undefined. The write-file-atomic package is not used because
 * it misses a short write, as on a full disk, and installs the truncated file.
 */
export function writeBytes(path: string, bytes: Buffer | undefined, mode?: number): void {
  const target = realTarget(path);
  removeDrafts(dirname(target));
  if (bytes === undefined) {
    fs.rmSync(target, { force: true });
    return;
  }
  const old = fs.statSync(target, { throwIfNoEntry: false });
  const draft = `${target}.${process.pid}${DRAFT_SUFFIX}`;
  fs.mkdirSync(dirname(target), { recursive: true });
  try {
    fs.writeFileSync(draft, bytes, { mode, flush: true });
    // Under sudo, the file must stay its owner's.
    if (old && process.getuid?.() === 0) fs.chownSync(draft, old.uid, old.gid);
    if (mode !== undefined) fs.chmodSync(draft, mode);
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
