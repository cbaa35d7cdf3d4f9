// Hooks write caches into installed packages and install more, so cases get a copy in place of the real folder.
import {
  constants,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { isInside } from '../support/is-inside.ts';
import { MEGABYTE } from '../support/read-text.ts';
import { makeScratch } from '../support/scratch.ts';
import { link, statOf } from './paths.ts';

/** Larger files are compiled libraries and models, of which an environment can hold gigabytes. They are linked. */
const LARGEST_COPIED = 8 * MEGABYTE;

const copies = new Map<string, string>();

function copyFolder(from: string, real: string, copy: string): void {
  const moved = (path: string): string => (isInside(real, path) ? join(copy, relative(real, path)) : path);
  mkdirSync(moved(from));
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const path = join(from, entry.name);
    if (entry.isSymbolicLink()) link(moved(resolve(from, readlinkSync(path))), moved(path));
    else if (entry.isDirectory()) copyFolder(path, real, copy);
    else if (!entry.isFile() || statSync(path).size > LARGEST_COPIED) link(path, moved(path));
    else copyFileSync(path, moved(path), constants.COPYFILE_FICLONE);
  }
}

/** The scripts of a virtual environment, such as pip and activate, spell out where it lies. */
function repointScripts(real: string, copy: string): void {
  const bin = join(copy, 'bin');
  if (!statOf(join(copy, 'pyvenv.cfg')) || !statOf(bin)) return;
  for (const entry of readdirSync(bin, { withFileTypes: true }).filter((each) => each.isFile())) {
    const bytes = readFileSync(join(bin, entry.name));
    if (bytes.includes(real) && !bytes.includes(0))
      writeFileSync(join(bin, entry.name), bytes.toString().split(real).join(copy));
  }
}

/** A copy of a node_modules or a virtual environment. It is made once, and all the cases of a command share it. */
export function copyOfPackages(folder: string): string {
  const real = realpathSync(folder);
  const known = copies.get(real);
  if (known) return known;
  const copy = join(makeScratch(), basename(folder));
  copyFolder(real, real, copy);
  repointScripts(real, copy);
  copies.set(real, copy);
  return copy;
}
