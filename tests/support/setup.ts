// Runs before every test file, so that no test can reach this machine's own agents or their configuration.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

const root = join(import.meta.dirname, '../..');
const home = realpathSync(mkdtempSync(join(tmpdir(), 'hookwright-test-home-')));

for (const name of Object.keys(process.env)) {
  if (/^(CLAUDE|ANTHROPIC|CODEX|COPILOT|GIT_|XDG_|FORCE_COLOR)/.test(name)) delete process.env[name];
}
process.env.HOME = home;
process.env.HOOKWRIGHT_CLAUDE = join(root, 'node_modules/.bin/claude');
process.env.HOOKWRIGHT_CODEX = process.env.HOOKWRIGHT_COPILOT = join(root, 'no-such-agent');
process.env.PATH = `${join(root, '.tools/bin')}${delimiter}${process.env.PATH}`;

fc.configureGlobal({ seed: 20_260_101 });
afterAll(() => rmSync(home, { recursive: true, force: true }));
