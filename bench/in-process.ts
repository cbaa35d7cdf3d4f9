// dangerous-commands as a plugin module, beside a permission rule and the same guard as a process. Build first.
import { applyChanges } from '../src/config/edit/transaction.ts';
import type { Site } from '../src/config/site.ts';
import { planAdd } from '../src/install/add.ts';
import { layoutAt } from '../src/install/layout.ts';
import { writeTree } from '../src/support/scratch.ts';
import { callToDenial, median, type SetUp } from './call-to-denial.ts';

const ROUNDS = 7;
/** Harmless if it runs: the scratch project has no repository. */
const command = 'rm -rf .git';

const guard = (inProcess: boolean) => (site: Site) => {
  const layout = layoutAt(site, 'user');
  applyChanges(layout.root, planAdd(layout, [{ recipe: 'dangerous-commands', inProcess }]).changes);
};

const PREPARATIONS: Record<string, SetUp['prepare']> = {
  'permission rule': ({ configDir }) =>
    writeTree(configDir, { 'settings.json': { permissions: { deny: ['Bash(rm *)'] } } }),
  'in-process': guard(true),
  process: guard(false),
};

const rounds = new Map(Object.keys(PREPARATIONS).map((name) => [name, [] as number[]]));
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, prepare] of Object.entries(PREPARATIONS))
    rounds.get(name)?.push(median(await callToDenial({ prepare, command })));
}
for (const [name, times] of rounds) {
  const range = `${Math.min(...times).toFixed(1)} to ${Math.max(...times).toFixed(1)}`;
  console.log(`${name.padEnd(16)} ${median(times).toFixed(1)} ms (rounds: ${range})`);
}
