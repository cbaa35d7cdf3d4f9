import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { MEGABYTE } from '../../support/read-text.ts';
import { UserError } from '../../support/user-error.ts';

const LIMIT_MEGABYTES = 5;

export function readBytes(path: string): Buffer | undefined {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new UserError(`${path} is not a file. Move it away and try again.`);
  if (stats.size > LIMIT_MEGABYTES * MEGABYTE)
    throw new UserError(`${path} is larger than the limit of ${LIMIT_MEGABYTES} MB. Make it smaller and try again.`);
  return fs.readFileSync(path);
}

export function sameBytes(one: Buffer | undefined, other: Buffer | undefined): boolean {
  return one && other ? one.equals(other) : one === other;
}

/** Where a write to `path` belongs: past every symlink, even one whose target does not exist yet. */
export function realTarget(path: string): string {
  if (fs.existsSync(path) || dirname(path) === path) return fs.realpathSync(path);
  fs.statSync(path, { throwIfNoEntry: false }); // Throws on a loop of links.
  const folder = realTarget(dirname(path));
  const here = join(folder, basename(path));
  const isLink = fs.lstatSync(here, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realTarget(resolve(folder, fs.readlinkSync(here))) : here;
}

/**
 * Replaces a file in one step, or with no bytes deletes it. Not write-file-atomic: that takes a short write,
 * as on a full disk, for a whole one, and puts the stump in the file's place.
 */
export function writeBytes(path: string, bytes: Buffer | undefined, mode?: number): void {
  const target = realTarget(path);
  if (bytes === undefined) {
    fs.rmSync(target, { force: true });
    return;
  }
  const old = fs.statSync(target, { throwIfNoEntry: false });
  const draft = `${target}.${process.pid}.tmp`;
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
