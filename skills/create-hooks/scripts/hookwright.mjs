// Starts the Hookwright CLI for the skill, wherever it is installed. It downloads nothing.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/** The package that holds this skill, or the one that its project depends on. */
function nearestPackage() {
  try {
    return join(createRequire(import.meta.url).resolve('hookwright/package.json'), '../dist/cli.js');
  } catch {
    return '';
  }
}

/** The copy that ran `skill install` on this machine. */
function installer() {
  const note = new URL('cli-path', import.meta.url);
  return existsSync(note) ? readFileSync(note, 'utf8').trim() : '';
}

const cli = [nearestPackage(), installer()].find(existsSync);
const [program, ...first] = cli ? [process.execPath, cli] : ['hookwright'];
const { status, error } = spawnSync(program, [...first, ...process.argv.slice(2)], { stdio: 'inherit' });
if (error)
  process.stderr.write(
    'error: Hookwright was not found in this project or on PATH. Install it, and run `hookwright skill install` again.\n',
  );
process.exitCode = status ?? 2;
