import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { runCaseFile } from '../../src/cases/run-cases.ts';
import { runSession } from '../../src/engines/real/session.ts';
import { complaints } from '../recipes/support.ts';
import { HOST, NO_HOST, ROOT, sandbox } from '../support/sandbox.ts';

const WISHES = parse(readFileSync(join(ROOT, 'tests/fixtures/common-wishes.yaml'), 'utf8'));
const SPECS = join(ROOT, 'examples/specs');
const host = { path: HOST };
const project = () => sandbox({ git: true, files: { 'package.json': { scripts: { test: 'node --test' } } } });
const run = (box, ...args) => box.hookwright([...args, '--scope', 'project', '--yes'], { env: NO_HOST });

/** Runs one case that acts and one near miss in the real Claude Code. */
async function prove(box, name, { acts, passes }) {
  const file = `.claude/hooks/${name}.cases.yaml`;
  const own = parse(box.read(file));
  const isSilent = (each) => each.expect?.silent && !each.malformed;
  const cases = acts
    ? [
        { name: 'acts', ...acts },
        { name: 'passes', ...passes, expect: { silent: true } },
      ]
    : [own.cases.find((each) => !isSilent(each)), own.cases.find(isSilent) ?? []].flat();
  box.write({ [file]: stringify({ ...own, cases }) });
  const result = await runCaseFile(file, box.site, { host });
  expect(complaints({ ...result, warnings: [] })).toEqual([]);
  expect(result.cases).toMatchObject(cases.map(() => ({ status: 'passed', engine: 'host' })));
}

test('there are thirty, and each example spec serves one', () => {
  expect(WISHES).toHaveLength(30);
  expect(WISHES.flatMap(({ spec }) => spec ?? []).toSorted()).toEqual(readdirSync(SPECS));
});

test.each(WISHES.filter(({ recipe }) => recipe))('$wish: new installs $recipe', async (row) => {
  const box = project();
  const result = await run(box, 'new', row.wish, '--json');
  expect(result).toMatchObject({ code: 0, stderr: '' });
  expect(result.json().candidates).toMatchObject([{ name: row.recipe }]);
  await prove(box, row.recipe, row);
});

test.each(WISHES.filter(({ spec }) => spec))('$wish: new declines, and points to $spec', async (row) => {
  const box = project();
  const file = join(SPECS, row.spec);
  expect(readFileSync(file, 'utf8').trimEnd().split('\n').length).toBeLessThan(20);
  expect(await run(box, 'new', row.wish)).toMatchObject({ code: 2, stderr: expect.stringContaining(row.spec) });
  expect(box.exists('.claude')).toBe(false);
  expect(await run(box, 'add', '--spec', file)).toMatchObject({ code: 0 });
  await prove(box, row.spec.replace('.yaml', ''), row);
});

test.each(WISHES.filter(({ route }) => route))('$wish: new writes a $route', async ({ wish }) => {
  const box = project();
  expect(await run(box, 'new', wish)).toMatchObject({ code: 0 });
  const steps = ['destroy', 'plan'].map((step) => ({
    tool: 'Bash',
    input: { command: `touch ${step}; false && terraform ${step}` },
  }));
  await runSession(host, { ...box, steps, args: ['--permission-mode', 'manual', '--allowedTools', 'Bash'] });
  expect([box.exists('destroy'), box.exists('plan')]).toEqual([false, true]);
});

test.each([
  ['block rm -rf', 'block-commands', { commands: ['rm -rf'] }],
  ['block rm -rf /', 'dangerous-commands', {}],
  ['block rm -rf and other destructive commands', 'dangerous-commands', {}],
  ['run eslint --fix after every edit', 'lint-on-edit', { command: ['eslint --fix'] }],
])('%s: new keeps to the flags that are spelled out', async (wish, recipe, options) => {
  const { add } = (await run(project(), 'new', wish, '--dry-run', '--json')).json();
  expect(add.hooks).toMatchObject([{ recipe, options }]);
});
