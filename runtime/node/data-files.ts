import { appendFileSync, existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Place } from './place.ts';

export const DATA_FOLDER = '.claude/hook-data';
export const LOG_VERSION = 1;
const STALE_LOCK_MS = 10_000;

const statOf = (file: string): { size: number; mtimeMs: number } | undefined =>
  statSync(file, { throwIfNoEntry: false });

/** The path of a log or state file. It may not exist yet. */
export function dataPath(place: Place, name: string): string {
  return join(process.env.HOOKWRIGHT_DATA_DIR || join(place.projectDir, DATA_FOLDER), name);
}

/** As `dataPath`, having made the folder, which keeps itself out of git. */
export function writableDataPath(place: Place, name: string): string {
  if (!existsSync(dataPath(place, '.gitignore'))) {
    mkdirSync(dataPath(place, '.'), { recursive: true });
    writeFileSync(dataPath(place, '.gitignore'), '*\n');
  }
  return dataPath(place, name);
}

/** Under a lock, or a parallel run would move the new log over the one just rotated. */
function rotate(file: string, maxBytes: number): void {
  const lock = `${file}.lock`;
  if (Date.now() - (statOf(lock)?.mtimeMs ?? Date.now()) > STALE_LOCK_MS)
    rmSync(lock, { recursive: true, force: true });
  try {
    mkdirSync(lock);
  } catch {
    return;
  }
  try {
    if ((statOf(file)?.size ?? 0) >= maxBytes) renameSync(file, `${file}.1`);
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}

/** Appends a JSON line in one write, so that parallel runs do not mix. A full file becomes NAME.1. */
export function appendRecord(place: Place, name: string, record: object, maxMegabytes: number = 5): void {
  const file = writableDataPath(place, name);
  const maxBytes = maxMegabytes * 1024 * 1024;
  if ((statOf(file)?.size ?? 0) >= maxBytes) rotate(file, maxBytes);
  appendFileSync(file, `${JSON.stringify({ v: LOG_VERSION, time: new Date().toISOString(), ...record })}\n`, {
    mode: 0o600,
  });
}
