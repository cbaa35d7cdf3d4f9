// Installs what is missing from a fresh clone. Plain JavaScript, because it runs before any package exists.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const root = join(import.meta.dirname, '..');
const toolsDir = join(root, '.tools');
const env = { ...process.env, PATH: `${join(toolsDir, 'bin')}${delimiter}${process.env.PATH}` };

/** Programs that the tests run and npm does not have, each with its conda-forge package. */
const TOOLS = { git: 'git', jq: 'jq', python3: 'python', ruff: 'ruff', shellcheck: 'shellcheck' };

/** @type {(path: string) => number} */
const modified = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @type {(program: string) => boolean} */
const isInstalled = (program) => spawnSync(program, ['--version'], { env }).status === 0;

/** @type {(program: string, args: string[]) => void} */
function run(program, args) {
  const { status } = spawnSync(program, args, { cwd: root, stdio: 'inherit', shell: process.platform === 'win32' });
  if (status !== 0) process.exit(status ?? 1);
}

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) run('npm', ['ci']);

if (process.argv.includes('--tools')) {
  const missing = Object.entries(TOOLS).flatMap(([program, name]) => (isInstalled(program) ? [] : [name]));
  if (missing.length > 0 && !isInstalled('micromamba')) {
    console.error(`The tests need ${missing.join(', ')}. Install them, or install micromamba and run this again.`);
    process.exit(1);
  }
  if (missing.length > 0) {
    const verb = modified('.tools/conda-meta') ? 'install' : 'create';
    run('micromamba', [verb, '--yes', '--quiet', '--prefix', toolsDir, '--channel', 'conda-forge', ...missing]);
  }
}
