// Installs what is missing from a fresh clone. Plain JavaScript, because it runs before any package exists.
// With --tools, also the real programs without which some tests are skipped.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const LINUX_ONLY = process.platform === 'linux' ? ['bubblewrap', 'socat'] : [];

/** Packages of conda-forge, by the folder that they are installed in. */
const CONDA_PACKAGES = {
  '.tools': ['black', 'flake8', 'jq', 'pre-commit', 'pytest', 'ruff', 'rust', 'shellcheck', 'uv', ...LINUX_ONLY],
  // Reftable repositories need git 2.45.
  '.tools/git': ['git'],
  ...(process.platform === 'linux' && { '.tools/python3.7': ['python=3.7'], '.tools/pwsh': ['powershell'] }),
};

/** @type {(path: string) => number} */
const modified = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @type {(program: string, args: string[], folder?: string) => void} */
function run(program, args, folder = '.') {
  const options = { cwd: join(root, folder), shell: process.platform === 'win32' };
  const { status, error } = spawnSync(program, args, { ...options, stdio: 'inherit' });
  if (error) console.error(`Could not start ${program}. Install it, and run this again.`);
  if (status !== 0) process.exit(status ?? 1);
}

/** @type {(folder: string) => void} */
function installNpmPackages(folder) {
  if (modified(`${folder}/node_modules/.package-lock.json`) < modified(`${folder}/package-lock.json`))
    run('npm', ['ci'], folder);
}

/** @type {(folder: string, packages: string[]) => void} */
function installCondaPackages(folder, packages) {
  const exists = modified(`${folder}/conda-meta`) > 0;
  const installed = exists ? readdirSync(join(root, folder, 'conda-meta')) : [];
  const missing = packages.filter(
    (name) => !installed.some((file) => new RegExp(`^${name.split('=')[0]}-\\d`).test(file)),
  );
  const flags = ['--yes', '--quiet', '--prefix', join(root, folder), '--channel', 'conda-forge'];
  if (missing.length > 0) run('micromamba', [exists ? 'install' : 'create', ...flags, ...missing]);
}

installNpmPackages('.');
if (process.argv.includes('--tools')) {
  installNpmPackages('tests/tools');
  for (const [folder, packages] of Object.entries(CONDA_PACKAGES)) installCondaPackages(folder, packages);
}
