import { readFileSync, type Stats, statSync } from 'node:fs';
import { UserError } from './user-error.ts';

export const MEGABYTE = 1024 * 1024;

/** The names of stdin, and of a pipe that the shell fills, as with `<(command)`. */
const FROM_THE_SHELL = /^(-|\/dev\/stdin|\/(dev|proc\/self)\/fd\/\d+)$/;

/** Follows links. Undefined where nothing is, which includes a path that leads through a file. */
export function statIfPresent(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Claude Code's sandbox mounts /dev/null over each protected path that does not exist. */
export function isNullDevice(stats: Stats): boolean {
  return stats.isCharacterDevice() && stats.rdev === statIfPresent('/dev/null')?.rdev;
}

function checkSize(file: string, size: number, limitBytes: number): void {
  if (size > limitBytes)
    throw new UserError(`${file} is larger than the limit of ${limitBytes / MEGABYTE} MB. Make it smaller.`);
}

/** A user's file, or undefined if there is none. It refuses a pipe or a device, which may never end. */
export function readBytes(file: string, limitBytes: number = 5 * MEGABYTE): Buffer | undefined {
  const stats = statIfPresent(file);
  if (!stats || isNullDevice(stats)) return undefined;
  if (stats.isDirectory()) throw new UserError(`${file} is a folder. A file is needed there.`);
  if (!stats.isFile()) throw new UserError(`${file} is a pipe or a device. A plain file is needed there.`);
  checkSize(file, stats.size, limitBytes);
  return readFileSync(file);
}

/** Reads a user's file as UTF-8, without its byte-order mark. `-` is stdin. */
export function readText(file: string, limitBytes: number = 5 * MEGABYTE): string {
  const bytes = FROM_THE_SHELL.test(file) ? readFileSync(file === '-' ? 0 : file) : readBytes(file, limitBytes);
  if (!bytes) throw new UserError(`${file} does not exist. Check the path.`);
  checkSize(file, bytes.length, limitBytes);
  return new TextDecoder().decode(bytes);
}
