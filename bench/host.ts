// What the barriers of `--host` cost, as a ratio to a bare session of the same Claude Code.
import { join } from 'node:path';
import { runOnHost } from '../src/engines/real/run-on-host.ts';
import { runSession } from '../src/engines/real/session.ts';
import { packagePath } from '../src/support/package-files.ts';
import { withScratch, writeTree } from '../src/support/scratch.ts';

const ROUNDS = 9;
const host = { path: packagePath('node_modules/.bin/claude') };
const input = { command: 'true' };
const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'exit 2' }] }] };

function timed(run: (projectDir: string, homeDir: string) => Promise<unknown>): Promise<number> {
  return withScratch(async (root) => {
    writeTree(root, { 'project/.claude/settings.json': { hooks }, 'home/.keep': '' });
    const start = performance.now();
    await run(join(root, 'project'), join(root, 'home'));
    return performance.now() - start;
  });
}

const bare = (projectDir: string, homeDir: string): Promise<unknown> =>
  runSession(host, { projectDir, homeDir, steps: [{ tool: 'Bash', input }] });

async function guarded(projectDir: string, homeDir: string): Promise<void> {
  const env = { PATH: process.env.PATH };
  const site = { projectDir, homeDir, configDir: join(homeDir, '.claude'), pluginDirs: [], env };
  const outcome = await runOnHost({ event: 'PreToolUse', fields: { tool_input: input } }, site, host);
  if ('skipped' in outcome || outcome.verdict !== 'block') throw new Error(JSON.stringify(outcome));
}

const times = { bare: [] as number[], guarded: [] as number[] };
for (let round = 0; round < ROUNDS; round++) {
  times.bare.push(await timed(bare));
  times.guarded.push(await timed(guarded));
}
const median = (values: number[]): number => Math.round(values.toSorted((a, b) => a - b)[(ROUNDS - 1) / 2] ?? 0);
const [bareMs, guardedMs] = [median(times.bare), median(times.guarded)];
console.log(`bare session ${bareMs} ms, --host scenario ${guardedMs} ms, ratio ${(guardedMs / bareMs).toFixed(2)}`);
