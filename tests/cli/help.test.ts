import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, sandbox } from '../support/sandbox.ts';

const COMMANDS = readdirSync(join(ROOT, 'src/cli/commands')).map((file) => basename(file, '.ts'));
const box = sandbox();

test('--help lists every command', async () => {
  const { code, stdout } = await box.hookwright(['--help']);
  expect(code).toBe(0);
  expect(COMMANDS.filter((name) => !stdout.includes(`\n  ${name} `))).toEqual([]);
});

test.each(COMMANDS)('%s --help has an example', async (name) => {
  const { stdout } = await box.hookwright([name, '--help']);
  expect(stdout).toMatch(new RegExp(`^Examples?:\\n +hookwright ${name}\\b`, 'm'));
});

test.each([[['frobnicate']], [['list', '--nonsense']], [[]]])('wrong usage exits 2: %j', async (args) => {
  expect(await box.hookwright(args)).toMatchObject({ code: 2, stdout: '' });
});
