import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { unsigned } from '../../../src/history/log/records.ts';
import { findRecipe } from '../../../src/recipes/index.ts';
import { exampleSpec } from '../../../src/recipes/resolve.ts';
import { buildHook } from '../../../src/spec/build-hook.ts';
import { bash, placeHook, specific } from '../../support/hooks.ts';
import { sandbox } from '../../support/sandbox.ts';

const scaffold = (more = {}) => ({
  name: 'own',
  purpose: 'enforce',
  rules: [{ at: 'PreToolUse', do: { scaffold: 'Decide.' } }],
  ...more,
});

function withBody(body, box = sandbox()) {
  const hook = placeHook(box, scaffold(), 'python');
  box.write({ [hook.script]: box.read(hook.script).replace(/# TODO.*/, () => body.replaceAll('\n', '\n    ')) });
  return hook;
}

test.each([
  ['payload["tool_input"]["absent"]', "KeyError: 'absent'"],
  ['sys.exit(0)', 'SystemExit: 0'],
  ['return False', 'not a decision'],
  ['return Decision("block", "No.")', 'PreToolUse ignores block()'],
])('a guard whose body does `%s` fails closed', async (body, cause) => {
  const { code, stdout, stderr } = await withBody(body).fire('PreToolUse');
  expect([code, stdout, stderr]).toEqual([2, '', expect.stringMatching(/^Hook own failed: /)]);
  expect(stderr).toContain(cause);
});

test('what a body or its child prints does not spoil the answer, and an open file is not lost', async () => {
  const box = sandbox();
  const body =
    'global kept\nkept = open("kept", "w")\nkept.write("x")\nprint("a")\nos.system("echo b")\nreturn deny("No.")';
  const result = await withBody(body, box).fire('PreToolUse');
  expect(specific(result).permissionDecision).toBe('deny');
  expect([result.stderr.trim().split('\n').sort(), box.read('kept')]).toEqual([['a', 'b'], 'x']);
});

test('several decisions make one answer: a rewrite keeps the other fields, and only long context is cut', async () => {
  const body =
    'return [approve(), ask("Sure?"), rewrite({"command": "ls"}), context("<" * 9000, \'"A"\'), context("short")]';
  const fields = { tool_name: 'Bash', tool_input: { command: 'dir', timeout: 5 } };
  const answer = specific(await withBody(body).fire('PreToolUse', fields));
  expect(answer).toMatchObject({ permissionDecision: 'ask', updatedInput: { command: 'ls', timeout: 5 } });
  expect(answer.additionalContext).toMatch(
    /^<hook-context hook="own" title="&quot;A&quot;">\n&lt;[^<]+\[cut\]\n<\/hook-context>\n<hook-context hook="own">\nshort\n<\/hook-context>$/,
  );
  expect(answer.additionalContext.length).toBe(10_000);
});

test('run_command gives a result for every way that a program can end', async () => {
  const body = `results = [
    run_command(["cat"], stdin="é" * 300_000),
    run_command(["sh", "-c", "echo no >&2; exit 3"], stdin="x" * 300_000),
    run_command(["no-such-program"]),
    run_command(["/"]),
    run_command(["sh", "-c", "kill -9 $$"]),
    run_command(["sleep", "600"], timeout=0.1),
    run_command(["yes"], max_bytes=1000),
    run_command(["sh", "-c", "echo early; sleep 600 & echo $! > pid"]),
]
return deny(json.dumps([[r.status, r.exit_code, r.stdout[-6:] + r.stderr] for r in results]))`;
  const box = sandbox();
  const result = await withBody(body, box).fire('PreToolUse');
  process.kill(Number(box.read('pid')));
  expect(JSON.parse(unsigned(specific(result).permissionDecisionReason))).toEqual([
    ['exited', 0, 'éééééé'],
    ['exited', 3, 'no\n'],
    ['missing', null, ''],
    ['error', null, ''],
    ['error', null, ''],
    ['timeout', null, ''],
    ['flooded', null, 'y\ny\ny\n'],
    ['exited', 0, 'early\n'],
  ]);
});

test('a hook that Claude Code ends takes its program with it', async () => {
  const box = sandbox();
  const fired = withBody('run_command(["sh", "-c", "echo $$ > pid; exec sleep 600"])', box).fire('PreToolUse');
  await vi.waitFor(() => expect(box.read('pid')).toMatch(/\d\n/), 60_000);
  fired.child.kill('SIGTERM');
  expect((await fired).code).toBe(2);
  const state = async () => (await box.run('ps', ['-o', 'stat=', '-p', box.read('pid').trim()])).stdout;
  await vi.waitFor(async () => expect(await state()).toMatch(/^\s*(Z|$)/), 20_000);
});

test('a hook that starts no program loads nothing heavy, and carries no shell parser unless it needs one', async () => {
  const box = sandbox();
  const loaded = (text) => text.match(/[\w.]+$/gm);
  const trace = { PYTHONPROFILEIMPORTTIME: '1' };
  const usual = loaded((await box.run('python3', ['-c', 'import json,re,sys'], { env: trace })).stderr);
  for (const name of ['block-secrets', 'audit-log', 'protect-files']) {
    const spec = exampleSpec(findRecipe(name));
    const hook = placeHook(box, spec, 'python');
    const { stderr } = await hook.fire(spec.rules[0].at, bash('ls'), trace);
    const others = loaded(stderr).filter((module) => !usual.includes(module) && !module.startsWith('hookwright'));
    expect(
      others.filter((module) => !/^(__future__|binascii|gc|importlib.*|(_py_)?warnings|_contextvars)$/.test(module)),
    ).toEqual([]);
    expect(hook.built.files.some(({ path }) => path.endsWith('parser.py'))).toBe(name !== 'audit-log');
    expect(loaded(stderr).includes('hookwright.shell.parser')).toBe(name === 'protect-files');
  }
});

test('a guard decides alike with a damaged cache and with none, and git sees no cache', async () => {
  const box = sandbox({ git: true });
  const hook = withBody('return deny("No.")', box);
  const decision = async (env) => specific(await hook.fire('PreToolUse', {}, env)).permissionDecision;
  expect(await decision({ PYTHONSAFEPATH: '1' })).toBe('deny');
  expect((await box.run('git', ['status', '--short', '-uall'])).stdout).not.toContain('__pycache__');
  const cache = box.path('.claude/hooks/hookwright/__pycache__');
  const cached = readdirSync(cache).filter((name) => name.endsWith('.pyc'));
  expect(cached.length).toBeGreaterThan(5);
  const damages = [
    (bytes) => bytes.subarray(0, 40),
    (bytes) => Buffer.from(bytes.toString('latin1').replaceAll('deny', 'warn'), 'latin1'),
  ];
  for (const damage of damages) {
    for (const name of cached) writeFileSync(`${cache}/${name}`, damage(readFileSync(`${cache}/${name}`)));
    expect(await decision()).toBe('deny');
  }
  rmSync(cache, { recursive: true });
  writeFileSync(cache, 'not a folder');
  expect(await decision()).toBe('deny');
});

test.each([
  ['enforce', 2],
  ['assist', 0],
])('without a runtime that imports, a hook to %s exits %i and says what to do', async (purpose, code) => {
  const box = sandbox();
  const hook = placeHook(box, scaffold({ purpose }), 'python');
  const failure = { code, stdout: '', stderr: expect.stringMatching(/^Hook own failed: .*hookwright update/) };
  box.write({ '.claude/hooks/hookwright/answer.py': '<<<<<<< ours' });
  expect(await hook.fire('PreToolUse')).toMatchObject(failure);
  rmSync(box.path('.claude/hooks/hookwright'), { recursive: true });
  expect(await hook.fire('PreToolUse')).toMatchObject(failure);
});

test('no two modules of the runtime give a hook the same name', () => {
  const table = built(scaffold()).files.find(({ path }) => path.endsWith('exports.py')).text;
  const names = table.match(/(?<=": ")[^"]+/g).flatMap((list) => list.split(' '));
  const modules = table.match(/(?<=^ +")\w+/gm);
  expect(names.filter((name, at) => names.indexOf(name) !== at || modules.includes(name))).toEqual([]);
});

const built = (spec) => buildHook(spec, { language: 'python', scriptDir: 'hooks' });

test('a runner is told where the project is, and a launcher with flags stays as given', () => {
  const started = (launcher) => {
    const { needs, registrations } = built(scaffold({ launcher }));
    return [needs, registrations[0].group.hooks[0].args.join(' ')];
  };
  expect(started(['uv', 'run'])).toEqual([
    ['uv'],
    'run --quiet --no-sync --project ${CLAUDE_PROJECT_DIR} python hooks/own.py',
  ]);
  expect(started(['uv', 'run', '--script'])).toEqual([['uv'], 'run --script hooks/own.py']);
});

test('what Python cannot do is refused, with the language that can', () => {
  const lookBehind = { at: 'Stop', when: { matches: { field: 'cwd', pattern: '(?<=a+)b' } }, do: { warn: 'Hm.' } };
  expect(() => built(scaffold({ rules: [lookBehind] }))).toThrow(/the pattern \/\(\?<=a\+\)b\/\. Use --lang node/);
  expect(() => built(scaffold({ name: 'json' }))).toThrow(/a hook named json/);
});
