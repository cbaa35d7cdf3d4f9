// What hooks cost, as the tables of docs/performance.md: `npm run bench [-- PART…]`.
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { withScratch, writeTree } from '../src/support/scratch.ts';
import { inHost } from './guards/host.ts';
import type { Folders } from './guards/measure.ts';
import { payloadSizes } from './guards/payloads.ts';
import { guardProcesses, lightProcesses, pythonGuards } from './guards/processes.ts';

const PARTS: Record<string, (arena: Folders) => string | Promise<string>> = {
  process: guardProcesses,
  host: inHost,
  python: pythonGuards,
  light: lightProcesses,
  size: payloadSizes,
};

const python = execFileSync('python3', ['--version'], { encoding: 'utf8' }).trim();
console.log(`${cpus().length} cores of ${cpus()[0]?.model}; Node ${process.version}; ${python}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  const part = PARTS[name];
  if (!part) throw new Error(`There is no part "${name}". Choose from ${Object.keys(PARTS).join(', ')}.`);
  const text = await withScratch(async (root) => {
    writeTree(root, { 'home/work/app/src/index.ts': '' });
    const arena = { projectDir: join(root, 'home/work/app'), homeDir: join(root, 'home') };
    execFileSync('git', ['init', '--quiet', arena.projectDir]);
    return part(arena);
  });
  console.log(`\n${text}`);
}
