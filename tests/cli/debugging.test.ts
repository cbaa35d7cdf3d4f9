import { once } from 'node:events';
import { expect, test } from 'vitest';
import { edit, guard, installer, SETTINGS } from '../install/support.ts';
import { bash, placeHook } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';

const lineOf = (text, part) => text.split('\n').findIndex((line) => line.includes(part)) + 1;

test.each([
  ['node', 'return deny', 'JSON.parse("bug"); return deny'],
  ['node', 'return deny', 'await Promise.resolve(); input.bug.field; return deny'],
  ['python', 'return deny', '__import__("json").loads("bug"); return deny'],
  ['bash', "deny 'Not", "test bug = none; deny 'Not"],
  ['bash', "deny 'Not", "matches tool_name '(bug'; deny 'Not"],
])('an error in %s gives its file and line: %s as %s', async (language, from, to) => {
  const box = sandbox();
  const hook = placeHook(box, guard(), language);
  edit(box, hook.script, (text) => text.replace(from, to).replace('PreToolUse(input', 'async $&'));
  const site = `(${hook.script}:${lineOf(box.read(hook.script), 'bug')})`;
  const { code, stderr } = await hook.fire('PreToolUse', bash('deploy'));
  expect([code, /^Hook guard failed: .*/m.exec(stderr)?.[0].slice(-site.length)], stderr).toEqual([2, site]);
  expect((await hook.send('{')).stderr).toMatch(/^Hook guard failed: [^(]*$/);
});

test.each([
  ['node', 'util.cjs', '\nthrow new Error("first\\nsecond");', "require('./util.cjs');", 'return deny'],
  ['python', 'util.py', '\nraise RuntimeError("first\\nsecond")', 'import util;', 'return deny'],
  ['bash', 'util.sh', 'util() {\nfalse\n}; util', 'source "$(dirname "$0")/util.sh";', "deny 'Not"],
])('an error in a local import in %s gives that file', async (language, file, code, load, at) => {
  const box = sandbox({ files: { [`.claude/hooks/${file}`]: code } });
  const hook = placeHook(box, guard(), language);
  edit(box, hook.script, (text) => text.replace(at, () => `${load} ${at}`));
  expect((await hook.fire('PreToolUse', bash('deploy'))).stderr.split('\n')[0]).toContain(`(.claude/hooks/${file}:2)`);
});

test('an error in an in-process hook gives its file and line, on the simulator and in Claude Code', async () => {
  const box = sandbox();
  installer(box).add({ spec: guard(), inProcess: true });
  const script = '.claude/skills/hookwright-project/hooks/guard.mjs';
  edit(box, script, (text) => text.replace('return deny', 'input.bug.field; return deny'));
  for (const engine of [[], ['--host']])
    expect((await box.hookwright(['test', '--json', ...engine])).stdout).toContain(
      `guard.mjs:${lineOf(box.read(script), 'bug')})`,
    );
});

const handler = (name) => ({
  type: 'command',
  command: `sh "$CLAUDE_PROJECT_DIR/.claude/hooks/${name}.sh"`,
  timeout: 30,
});
const SCRIPT = '.claude/hooks/own.sh';
const CASES = `cases:
  - { name: stop a deploy, bash: deploy, expect: { verdict: block } }
  - { name: list, bash: ls, expect: { verdict: none } }
  - { name: list all, bash: ls -a, expect: { verdict: none } }`;
const project = (...names) =>
  sandbox({
    files: {
      [SCRIPT]: 'echo "looking at it" >&2\ngrep -q depoly || exit 0\nexit 2\n',
      '.claude/hooks/own.cases.yaml': CASES,
      [SETTINGS]: { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: ['own', ...names].map(handler) }] } },
    },
  });

test("a failed case shows the hook's stderr, and --verbose that of every case", async () => {
  const box = project();
  const shown = async (...args) => (await box.hookwright(['test', ...args])).stdout.match(/stderr:\n +looking at it/g);
  expect(await shown('--junit', 'out.xml')).toHaveLength(1);
  expect(box.read('out.xml').match(/looking at it/g)).toHaveLength(1);
  expect(await shown('--verbose')).toHaveLength(3);
});

test('--case takes a whole name or a part of one, and refuses a text that no case has', async () => {
  const box = project();
  const run = (text) => box.hookwright(['test', '--json', '--case', text]);
  const one = await run('list');
  expect([one.code, one.json().hooks]).toMatchObject([
    0,
    [{ cases: [{ name: 'list' }], notes: ['Only 1 of its 3 cases ran.'] }],
  ]);
  expect((await run('DEPLOY')).json()).toMatchObject({ status: 'failed', cases: { passed: 0, failed: 1 } });
  expect((await run('nothing')).code).toBe(2);
});

test('--require-cases fails a handler that has none', async () => {
  const [complete, lacking] = [project(), project('other')];
  for (const box of [complete, lacking]) edit(box, SCRIPT, (text) => text.replace('depoly', 'deploy'));
  expect((await complete.hookwright(['test', '--require-cases'])).code).toBe(0);
  expect((await lacking.hookwright(['test'])).code).toBe(0);
  const { code, stdout, stderr } = await lacking.hookwright(['test', '--require-cases', '--junit', 'out.xml']);
  expect([code, stdout, stderr]).toEqual([
    1,
    expect.stringContaining('other.sh'),
    expect.stringContaining('1 handler has'),
  ]);
  expect(lacking.read('out.xml')).toContain('<failure message="It has no cases');
});

test('--watch runs again after each change, also after a broken case file', async () => {
  const box = project();
  const running = box.hookwright(['test', '--watch', '--case', 'deploy']);
  let said = '';
  running.child.stderr.on('data', (text) => {
    said += text;
  });
  const runs = async (amount) => {
    while (said.split('Waiting for a change').length <= amount) await once(running.child.stderr, 'data');
  };
  try {
    await runs(1);
    box.write({ '.claude/hooks/own.cases.yaml': 'cases: [' });
    await runs(2);
    box.write({ '.claude/hooks/own.cases.yaml': CASES });
    await runs(3);
    edit(box, SCRIPT, (text) => text.replace('depoly', 'deploy'));
    await runs(4);
  } finally {
    running.child.kill();
  }
  expect((await running).stdout.match(/\w+(?= {2}stop a deploy)/g)).toEqual(['FAIL', 'FAIL', 'pass']);
});
