import { readFileSync, statSync } from 'node:fs';
import { UserError } from './user-error.ts';

export const MEGABYTE = 1024 * 1024;

/** Reads a user's file as UTF-8, without its byte-order mark. `-` is stdin. */
export function readText(file: string, limitBytes: number = 5 * MEGABYTE): string {
  const stats = file === '-' ? undefined : statSync(file, { throwIfNoEntry: false });
  if (file !== '-' && !stats) throw new UserError(`${file} does not exist. Check the path.`);
  if (stats?.isDirectory()) throw new UserError(`${file} is a folder. Name a file.`);
  const tooLarge = new UserError(
    `${file} is larger than the limit of ${limitBytes / MEGABYTE} MB. Use a smaller file.`,
  );
  if (stats && stats.size > limitBytes) throw tooLarge;
  const bytes = readFileSync(file === '-' ? 0 : file);
  if (bytes.length > limitBytes) throw tooLarge;
  return new TextDecoder().decode(bytes);
}
