import { execFileSync, type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { withScratch } from '../src/support/scratch.ts';

const root = join(import.meta.dirname, '..');

type Run = (args: readonly string[], stdio: 'inherit' | 'pipe') => SpawnSyncReturns<string>;

/** Lets `use` run the built command on a scratch copy of examples/shop, with a scratch home and the pinned Claude Code. */
export function inExampleProject<Result>(variables: NodeJS.ProcessEnv, use: (run: Run) => Result): Promise<Result> {
  return withScratch(async (scratch) => {
    const cwd = join(scratch, 'my shop');
    const HOME = join(scratch, 'home');
    cpSync(join(root, 'examples/shop'), cwd, { recursive: true });
    mkdirSync(HOME);
    const HOOKWRIGHT_CLAUDE = join(root, 'node_modules/.bin/claude');
    const env = { ...variables, PATH: process.env.PATH, HOME, HOOKWRIGHT_CLAUDE };
    execFileSync('git', ['init', '--quiet'], { cwd, env });
    return use((args, stdio) =>
      spawnSync(process.execPath, [join(root, 'dist/cli.js'), ...args], { cwd, env, stdio, encoding: 'utf8' }),
    );
  });
}
