import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EVENT_NAMES } from '../../../src/claude/contract/events.ts';
import { RECIPES } from '../../../src/recipes/index.ts';
import { exampleSpec } from '../../../src/recipes/resolve.ts';
import { languagesFor } from '../../../src/spec/languages/index.ts';
import { python } from '../../../src/spec/languages/python.ts';
import { runtimeFor } from '../../../src/spec/languages/vendored.ts';
import { scriptEntries } from '../../../src/spec/rules.ts';
import { ROOT, sandbox } from '../../support/sandbox.ts';
import { lacks } from '../../support/tools.ts';

const recipes = RECIPES.map(exampleSpec).filter((spec) => scriptEntries(spec).length > 0);
const supported = recipes.filter((spec) => languagesFor(spec).includes('python'));
const scaffold = (name, events, when) => ({
  name,
  purpose: 'assist',
  rules: events.map((at) => ({ at, when, do: { scaffold: 'Decide.' } })),
});
const HOOKS = [...supported, scaffold('every-event', EVENT_NAMES)];
const filesOf = (specs) =>
  Object.fromEntries(
    specs.flatMap((spec) => {
      const { script } = python.emit(spec);
      return [[`${spec.name}.py`, script], ...runtimeFor('hook.py', script).map(({ path, text }) => [path, text])];
    }),
  );

test('Python has every script recipe', () => {
  const refused = recipes.filter((spec) => !supported.includes(spec));
  expect(refused.map(({ name }) => name).sort()).toEqual([]);
});

test.skipIf(lacks('ruff'))(
  "every generated hook passes ruff: its defaults, its formatter's, and this project's rules",
  async () => {
    const singles = EVENT_NAMES.map((event) => scaffold(`at-${event}`, [event]));
    const files = filesOf([...HOOKS, ...singles, scaffold('with-shell', ['PreToolUse'], { runs: ['make'] })]);
    const box = sandbox({ files });
    const names = Object.keys(files).filter((name) => !name.includes('/'));
    for (const args of [
      ['check', '--isolated'],
      ['check', '--isolated', '--target-version', 'py314', ...names],
      ['check', '--config', join(ROOT, 'ruff.toml'), ...names],
      ['format', '--isolated', '--diff'],
    ]) {
      const { code, stdout } = await box.run('ruff', [...args, '--no-cache', '--quiet']);
      expect({ code, stdout }).toEqual({ code: 0, stdout: '' });
    }
  },
);

test('every generated hook passes pyright, which finds a wrong field or decision in a scaffold', async () => {
  const files = filesOf([...HOOKS, scaffold('mistaken', ['Stop'])]);
  const body = 'if payload["stop_hook_active"] and payload["tool_name"]:\n        return deny("No.")';
  const box = sandbox({ files: { ...files, 'mistaken.py': files['mistaken.py'].replace(/# TODO.*/, body) } });
  const result = await box.run(join(ROOT, 'node_modules/.bin/pyright'), ['--outputjson', '--pythonversion', '3.9']);
  const { summary, generalDiagnostics } = result.json();
  expect(summary.filesAnalyzed).toBeGreaterThan(HOOKS.length);
  expect(generalDiagnostics.map(({ file, message }) => `${file.split('/').at(-1)}: ${message}`).sort()).toEqual([
    'mistaken.py: "deny" is not defined',
    expect.stringMatching(/^mistaken.py: .*"tool_name" is not a defined key/s),
  ]);
}, 300_000);
