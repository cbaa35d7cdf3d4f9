import { expect, test } from 'vitest';
import { COMMANDS as LOADERS } from '../../src/cli/commands.ts';
import { sandbox } from '../support/sandbox.ts';

const COMMANDS = Object.keys(LOADERS);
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
