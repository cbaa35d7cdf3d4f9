import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runSession } from '../../src/engines/real/session.ts';
import { installer } from '../install/support.ts';
import { LANGUAGES } from '../support/hooks.ts';
import { HOST, ROOT, sandbox } from '../support/sandbox.ts';
import { lacks } from '../support/tools.ts';
import { installed } from './support.ts';

const PATH = `${join(ROOT, 'node_modules/.bin')}${delimiter}${process.env.PATH}`;
const writing = (box, name, content) => ({ tool: 'Write', input: { file_path: box.path(name), content } });
const session = (box, steps, ...args) =>
  runSession({ path: HOST }, { ...box, env: { PATH }, steps, args: ['--allowedTools', 'Write,Bash', ...args] });

test.skipIf(lacks('ruff')).each(LANGUAGES)(
  'format-on-edit in %s runs ruff and Prettier on the edited file only',
  async (language) => {
    const files = { 'ruff.toml': '', '.prettierrc': '{}', 'untouched.py': 'x=1' };
    const box = sandbox({ files });
    installer(box, 'user').add({ recipe: 'format-on-edit', language });
    await session(box, [writing(box, '-a b.py', 'y=[1,2]'), writing(box, 'src/$(c).ts', 'let  z=1')]);
    expect(['-a b.py', 'src/$(c).ts', 'untouched.py'].map(box.read)).toEqual(['y = [1, 2]\n', 'let z = 1;\n', 'x=1']);
  },
);

test.skipIf(lacks('ruff'))("lint-on-edit gives Claude ruff's findings, and nothing for a clean file", async () => {
  const { box } = installed({ recipe: 'lint-on-edit' }, { 'ruff.toml': '[lint]\nselect = ["F"]\n' });
  const { hooks, modelSaw } = await session(box, [
    writing(box, 'a.py', 'x = 1\n'),
    writing(box, 'b.py', 'import os\n'),
  ]);
  expect(hooks.map(({ stdout }) => stdout.includes('F401'))).toEqual([false, true]);
  expect(modelSaw('`os` imported but unused')).toBe(true);
});

describe.each(LANGUAGES.filter((language) => language !== 'bash'))('in %s', (language) => {
  const testFile = (sum) =>
    `require('node:fs').appendFileSync('.git/runs', '.');\n` +
    `require('node:test')('adds', () => require('node:assert').equal(1 + 1, ${sum}, 'the sum is off'));\n`;

  test('test-gate sends Claude back once, and runs the tests only after a change', async () => {
    const request = { recipe: 'test-gate', language, options: { command: ['node --test sum.test.js'] } };
    const { box } = installed(request, { 'sum.test.js': testFile(2) });
    await session(box, []);
    expect(box.exists('.git/runs')).toBe(false);

    const broken = await session(box, [writing(box, 'other.test.js', ''), { tool: 'Bash', input: breakTheTest }]);
    expect(broken.modelSaw('the sum is off')).toBe(true);
    expect(broken.hooks.map(({ stdout }) => stdout.includes('"block"'))).toEqual([true, false]);

    const repair = { command: breakTheTest.command.replace('1 + 1, 3', '1 + 1, 2') };
    const fixed = await session(box, [{ tool: 'Bash', input: repair }]);
    expect(fixed.hooks).toMatchObject([{ stdout: '', exit_code: 0 }]);
    expect(box.read('.git/runs')).toBe('..');
  });
  const breakTheTest = { command: `node -e "fs.writeFileSync('sum.test.js', process.argv[1])" "${testFile(3)}"` };

  test("session-summary and keep-context read Claude Code's own transcript", async () => {
    const box = sandbox({ files: { 'NOTES.md': 'Remember the teapot' } });
    installer(box).add(['session-summary', 'keep-context'].map((recipe) => ({ recipe, language })));
    const steps = [writing(box, 'a.txt', 'a'), { tool: 'Bash', input: { command: 'false' } }];
    await session(box, steps);
    expect(JSON.parse(box.read('.claude/hook-data/session-summary.jsonl'))).toMatchObject({
      prompts: 1,
      toolCalls: { Write: 1, Bash: 1 },
      failedCalls: 1,
      editedFiles: [expect.stringContaining('a.txt')],
    });

    const script = { ...box, env: {}, prompt: '/compact', args: ['--continue'] };
    const { hooks } = await runSession({ path: HOST }, script);
    const restored = hooks.find(({ hook_name }) => hook_name === 'SessionStart:compact');
    expect(restored.stdout).toMatch(/- go.*a\.txt.*Remember the teapot/s);
  });
});
