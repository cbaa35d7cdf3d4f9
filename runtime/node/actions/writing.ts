// The hooks of one event run at the same time, so a linter would read a file while a formatter rewrites it. A command
// that may write the edited file leaves a marker, which has the same name in all three runtimes.
import { existsSync, mkdirSync, rmdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** How much later than a check another hook's command may start. */
const HEAD_START_MS = 500;

function markerOf(file: string): string {
  const folder = process.env.TMPDIR || process.env.TEMP || '/tmp';
  return join(folder, `hookwright-writing-${file.replace(/[^A-Za-z0-9]/g, '').slice(-150)}`);
}

function attempt(change: (marker: string) => void, file: string): void {
  try {
    change(markerOf(file));
  } catch {
    // Without the marker, checks only do not wait.
  }
}

export async function whileWriting<Result>(file: string, write: () => Promise<Result>): Promise<Result> {
  attempt(mkdirSync, file);
  return write().finally(() => attempt(rmdirSync, file));
}

function stampOf(file: string): string {
  const stat = statSync(file, { throwIfNoEntry: false });
  return `${stat?.mtimeMs} ${stat?.size}`;
}

/** A check's result for the file as other hooks leave it: the check runs again if they have changed the file. */
export async function afterWriters<Result extends { ok: boolean } | undefined>(
  file: string,
  timeoutSeconds: number,
  check: () => Promise<Result>,
): Promise<Result> {
  const [started, before] = [Date.now(), stampOf(file)];
  const result = await check();
  const isEarly = (): boolean => result?.ok === false && Date.now() < started + HEAD_START_MS;
  const isWritten = (): boolean => existsSync(markerOf(file)) && Date.now() < started + timeoutSeconds * 500;
  while (isEarly() || isWritten()) await new Promise((resolve) => setTimeout(resolve, 25));
  return stampOf(file) === before ? result : check();
}
