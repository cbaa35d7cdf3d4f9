// Runs the main job on a scratch copy of examples/shop, with a scratch home and the pinned Claude Code.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { withScratch } from '../src/support/scratch.ts';

const root = join(import.meta.dirname, '..');

const STEPS = [
  { about: 'The project has a hand-written guard that stops nothing.', command: 'validate' },
  { about: 'Install three hooks.', command: 'add dangerous-commands protect-files session-context --yes --no-host' },
  { about: 'Prove them in the real Claude Code, offline.', command: 'test --host' },
];

process.exitCode = await withScratch(async (scratch) => {
  const cwd = join(scratch, 'my shop');
  const HOME = join(scratch, 'home');
  cpSync(join(root, 'examples/shop'), cwd, { recursive: true });
  mkdirSync(HOME);
  const { PATH, TERM, NO_COLOR } = process.env;
  const env = { PATH, TERM, NO_COLOR, HOME, HOOKWRIGHT_CLAUDE: join(root, 'node_modules/.bin/claude') };
  execFileSync('git', ['init', '--quiet'], { cwd, env });
  for (const { about, command } of STEPS) {
    process.stdout.write(`\n# ${about}\n$ hookwright ${command}\n`);
    const args = [join(root, 'dist/cli.js'), ...command.split(' ')];
    const { status } = spawnSync(process.execPath, args, { cwd, env, stdio: 'inherit' });
    if (status !== 0) return status ?? 1;
  }
  return 0;
});
