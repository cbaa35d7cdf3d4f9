import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const live = new Set<string>();

function discard(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  live.delete(folder);
}

process.on('exit', () => live.forEach(discard));

/** An empty temporary folder that lasts until the process ends. */
export function makeScratch(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'hookwright-')));
  live.add(folder);
  return folder;
}

/** Calls `use` with an empty temporary folder, and removes it afterwards, on Ctrl-C too. */
export async function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = makeScratch();
  try {
    return await use(folder);
  } finally {
    discard(folder);
  }
}

/** Writes files under `root`. Anything but text becomes JSON, and a text with a `#!` line gets the executable bit. */
export function writeTree(root: string, files: Readonly<Record<string, unknown>>): void {
  mkdirSync(root, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}
