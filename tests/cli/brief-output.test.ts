import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SAMPLE } from '../recipes/support.ts';
import { ROOT, sandbox } from '../support/sandbox.ts';

const QUICK = ['--yes', '--no-host'];

/** Runs a command, and checks that all of its output fits a screen of 80 by 40. */
async function onOneScreen(box, args) {
  const { code, stdout, stderr } = await box.hookwright(args);
  const lines = `${stderr}${stdout}`.trimEnd().split('\n');
  expect(code, stdout + stderr).toBe(0);
  expect(lines.length, stdout).toBeLessThanOrEqual(40);
  expect(lines.filter((line) => line.length > 80 && !/^ *(`[^`]+`\S*|\S+|hookwright .*)$/.test(line))).toEqual([]);
  expect(stdout).not.toMatch(/\[cut\]|runHook|@@ line/);
  return stdout;
}

function shop() {
  const box = sandbox({ git: true });
  cpSync(join(ROOT, 'examples/shop'), box.projectDir, { recursive: true });
  return box;
}

test.each(SAMPLE)('add $recipe --yes fits one screen, and accounts for every case', async (request) => {
  const { recipe, language, options } = request;
  const sets = Object.entries(options).map(([key, [value]]) => `--set=${key}=${value}`);
  const text = await onOneScreen(shop(), ['add', recipe, ...sets, ...(language ? ['--lang', language] : []), ...QUICK]);
  const folded = Number(text.match(/pass {2}(\d+) more case/)?.[1] ?? 1);
  expect(text.match(/^ {2}pass /gm).length - 1 + folded).toBe(Number(text.match(/, (\d+) cases? on/)[1]));
  expect(text).toMatch(/Try it.*Turn it off.*Not verified/s);
});

test('so do new and update, and an add for one person with a note', async () => {
  const box = shop();
  expect(await onOneScreen(box, ['new', 'protect my lockfiles', '--use', 'protect-files', ...QUICK])).toContain(
    'The same, with no questions',
  );
  expect(await onOneScreen(box, ['update', 'protect-files', '--set', 'allow=a', ...QUICK])).toContain('Updated');
  const personal = await onOneScreen(box, ['add', 'protect-files', '--name', 'mine', '--scope', 'local', ...QUICK]);
  expect(personal.replace(/\s+/g, ' ')).toMatch(/note: .*overlaps.*not in cloud sessions/);
});

test('list, try and doctor fit 80 columns', async () => {
  const box = shop();
  await box.hookwright(['add', 'protect-files', ...QUICK]);
  for (const args of [['list'], ['try', '--read', '.env'], ['doctor']]) {
    const { stdout } = await box.hookwright(args);
    expect(stdout.split('\n').filter((line) => line.length > 80 && !/^ *(`[^`]+`\S*|\S+)$/.test(line))).toEqual([]);
  }
});
