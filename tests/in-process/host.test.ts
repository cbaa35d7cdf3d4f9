// Every command that these tests give Claude Code is harmless in a scratch project if it runs.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { redact } from '../../runtime/node/secrets.ts';
import { runCaseFile } from '../../src/cases/run-cases.ts';
import { runOnHost } from '../../src/engines/real/run-on-host.ts';
import { simulate } from '../../src/engines/simulator/simulate.ts';
import { unsigned } from '../../src/history/log/records.ts';
import { writeTree } from '../../src/support/scratch.ts';
import { command, decides, fire, on, pluginWithModule, refuses, TOUCH } from '../engines/real/support.ts';
import { guard, installer } from '../install/support.ts';
import { commandTable } from '../support/commands.ts';
import { ROOT, sandbox } from '../support/sandbox.ts';
import { bash, host, inProcess, rewriteFile, session, trust, userFile } from './support.ts';

const hook = (name, purpose, ...rules) => inProcess({ name, purpose, rules });
const onCommand = (pattern, action) => ({
  at: 'PreToolUse',
  matcher: 'Bash',
  when: { matches: { field: 'tool_input.command', pattern } },
  do: action,
});
const resultsIn = ({ requests }) =>
  requests
    .at(-1)
    .messages.flatMap(({ content }) => (Array.isArray(content) ? content : []))
    .flatMap(({ type, content }) => (type === 'tool_result' ? JSON.stringify(content) : []));

test('in an ordinary session, the modules of all four scopes load with no flag; those of a project need trust', async () => {
  const box = sandbox({ git: true, home: { '.claude/skills/mine/.keep': '' } });
  const scopes = ['user', 'plugin', 'project', 'local'];
  for (const scope of scopes) {
    const place = scope === 'plugin' ? { site: { ...box.site, projectDir: `${box.site.configDir}/skills/mine` } } : box;
    installer(place, scope).add(inProcess(guard('guard', `touch ${scope}`)));
  }
  const calls = [...scopes, 'other'].map((name) => `touch ${name}`);
  trust(box);
  await session(box, calls);
  expect([...scopes, 'other'].filter(box.exists)).toEqual(['other']);
  trust(box, box.root);
  await session(box, calls);
  expect(scopes.filter(box.exists)).toEqual(['project', 'local']);
});

test('it denies, asks, rewrites and adds context beside hooks from settings, and sees Monitor as Bash', async () => {
  const box = sandbox({
    files: {
      '.claude/settings.json': on(
        'PreToolUse',
        decides('allow'),
        command('grep -q touch.theirs && { echo Theirs. >&2; exit 2; }; echo >> heard'),
      ),
    },
  });
  installer(box, 'user').add([
    hook('guard', 'enforce', onCommand('denied', { deny: 'Denied.' }), onCommand('asked|theirs', { ask: 'Asked.' })),
    hook('runner', 'assist', { at: 'PreToolUse', do: { useRunner: { runner: 'touch', programs: ['pytest'] } } }),
    hook('note', 'context', onCommand('pytest', { context: 'A note.' })),
  ]);
  const monitor = { tool: 'Monitor', input: { command: 'touch denied', description: 'Watch', timeout_ms: 1000 } };
  const run = await session(box, ['touch denied', 'touch asked', 'touch theirs', 'pytest', monitor]);
  expect(resultsIn(run).map((text) => /Denied|Asked|Theirs/.exec(text)?.[0])).toEqual([
    'Denied',
    'Asked',
    'Theirs',
    undefined,
    'Denied',
  ]);
  expect(['denied', 'asked', 'theirs', 'pytest'].filter(box.exists)).toEqual(['pytest']);
  expect(run.modelSaw('A note.')).toBe(true);
  expect(box.read('heard')).toHaveLength(4);
});

describe('on its own error', () => {
  const FIRST_LINE = 'PreToolUse(input, place) {';

  test('a guard blocks, also when Claude Code rejects its answer, and any other hook lets the call through', async () => {
    const box = sandbox();
    installer(box, 'user').add([inProcess(), { ...inProcess(guard('lenient')), fail: 'open' }]);
    const breakOn = (name, code) => rewriteFile(userFile(box, name), FIRST_LINE, `${FIRST_LINE} ${code}`);
    breakOn('lenient.mjs', "throw new Error('lenient broke');");
    breakOn(
      'guard.mjs',
      `if (input.tool_input.command === 'touch thrown') throw new Error('guard broke');
       if (input.tool_input.command === 'touch rejected') return { kind: 'extra', fields: { ask: 1 } };`,
    );
    const run = await session(box, ['touch thrown', 'touch rejected', 'touch fine']);
    expect(['thrown', 'rejected', 'fine'].filter(box.exists)).toEqual(['fine']);
    expect(resultsIn(run).slice(0, 2)).toEqual([
      expect.stringContaining('Hook guard failed: guard broke'),
      expect.stringContaining('Hook guard failed'),
    ]);
    expect(run.stdout).toContain('Hook lenient failed: lenient broke');
  });

  test('a block that only the error caused fails its case in Claude Code too', async () => {
    const box = sandbox();
    const hooks = installer(box, 'user');
    const cases = [{ name: 'stop', bash: 'deploy', expect: { verdict: 'block' } }];
    hooks.add(inProcess({ ...guard(), cases }));
    rewriteFile(userFile(box, 'guard.mjs'), FIRST_LINE, `${FIRST_LINE} process.exit(0);`);
    const { cases: results } = await runCaseFile(`${hooks.layout.folder}/guard.cases.yaml`, box.site, { host });
    expect(results[0]).toMatchObject({ engine: 'host', failures: [expect.stringMatching(/only because it failed/)] });
  });
});

test('it follows a cd, a new link and a worktree as the process does', async () => {
  const box = sandbox({ git: true, files: { 'src/a': '', 'vault/key': '' } });
  const rules = [{ at: 'PreToolUse', when: { writes: ['/vault/'] }, do: { deny: 'Protected: {match}' } }];
  installer(box, 'user').add(inProcess({ name: 'vault', purpose: 'enforce', rules }));
  const write = (path) => `echo x > ${path}`;
  const run = await session(box, [
    write('key'),
    'cd vault',
    write('key'),
    'cd ../src',
    write('key'),
    'ln -s ../vault door',
    write('door/new'),
    { tool: 'EnterWorktree', input: { name: 'tree' } },
    write('vault/key'),
    write('../../../vault/key'),
  ]);
  const stopped = resultsIn(run).flatMap((text, at) => (text.includes('Protected') ? at : []));
  expect(stopped).toEqual([2, 6, 8, 9]);
  expect([box.read('vault/key'), box.exists('vault/new'), box.exists('src/key')]).toEqual(['', false, true]);
});

test('dangerous-commands says the same in Claude Code as in a process, of every labelled command', async () => {
  const box = sandbox({ git: true });
  symlinkSync(box.homeDir, box.path('link'));
  const rows = ['core', 'variants', 'fresh'].flatMap((name) => commandTable(`dangerous-${name}`));
  const calls = [...rows, { command: 'rm -rf link/' }].map(({ command: line, tool = 'Bash' }) => ({
    hook_event_name: 'PreToolUse',
    tool_name: tool,
    tool_input: { command: line },
    cwd: box.projectDir,
  }));
  const digest = (kind = 'pass', text = '') =>
    kind.charAt(0) + [...text].reduce((sum, each) => (sum * 31 + each.charCodeAt(0)) % 1_000_003, 0);

  // The commands are data in a file: the hook's own body judges them all while Claude Code makes one call of `true`.
  installer(box, 'user').add([{ recipe: 'dangerous-commands', inProcess: true }, inProcess(guard('judge'))]);
  writeFileSync(
    userFile(box, 'judge.mjs'),
    `import guard from './dangerous-commands.mjs';
     import { redact } from './hookwright/module.mjs';
     const calls = ${JSON.stringify(calls)};
     const digest = ${digest};
     const judge = (place) => calls.map((call) => guard.on.PreToolUse({ ...call }, place) ?? {});
     const report = (_, place) => ({ kind: 'deny', text: judge(place).map(({ kind, text }) => digest(kind, text && redact(text))).join() });
     export default { name: 'judge', purpose: 'enforce', on: { PreToolUse: report } };`,
  );
  const [inHost] = resultsIn(await session(box, ['true'], { env: { TMPDIR: box.env.TMPDIR } }));

  installer(box, 'project').add({ recipe: 'dangerous-commands' });
  const child = fork(join(ROOT, 'runtime/replay/collector.cjs'), [box.path('.claude/hooks/dangerous-commands.cjs')], {
    env: { ...box.env, CLAUDE_PROJECT_DIR: box.projectDir },
    execArgv: [],
  });
  child.send(calls.map((call) => ({ payload: JSON.stringify(call), cwd: box.projectDir, timeoutMs: 60_000 })));
  const [answers] = await once(child, 'message');
  child.disconnect();
  const inProcessOfItsOwn = answers.map(({ stdout }) => {
    const { permissionDecision, permissionDecisionReason } = JSON.parse(stdout || '{}').hookSpecificOutput ?? {};
    return digest(permissionDecision, permissionDecisionReason && redact(unsigned(permissionDecisionReason)));
  });
  expect(new Set(inProcessOfItsOwn.map((each) => each[0]))).toEqual(new Set(['d', 'a', 'p']));
  expect(inProcessOfItsOwn.at(-1)).toMatch(/^d/);
  const labelled = (digests) => digests.map((each, at) => `${each} ${calls[at].tool_input.command}`);
  expect(labelled(unsigned(JSON.parse(inHost)).split(','))).toEqual(labelled(inProcessOfItsOwn));
});

describe('the simulator agrees with Claude Code', () => {
  const box = sandbox();
  const EVENTS = [
    ['UserPromptSubmit', 'block', 'block'],
    ['PostToolUse', 'context', 'none'],
    ['PostToolUseFailure', 'context', 'none'],
    ['SessionStart', 'context', 'none'],
    ['SubagentStart', 'context', 'none'],
    ['SubagentStop', 'blockOnce', 'block'],
    ['Stop', 'blockOnce', 'block'],
  ];
  installer(box, 'user').add(
    EVENTS.map(([at, action]) => hook(at.toLowerCase(), 'assist', { at, do: { [action]: `Said at ${at}.` } })),
  );

  test.each(EVENTS)('at %s', async (event, _, verdict) => {
    const outcomes = [
      await runOnHost({ event, fields: {} }, box.site, host),
      await simulate({ event, fields: {} }, box.site),
    ];
    const [real, simulated] = outcomes.map((each) => [each.verdict, each.claudeReads, each.userSees]);
    expect(real).toEqual(simulated);
    expect([real[0], real.join()]).toEqual([verdict, expect.stringContaining(`Said at ${event}.`)]);
  });
});

describe('--host reports what a module does, and never runs the call', () => {
  const answering = `on('tool.run', () => ({ result: { stdout: '', stderr: '', interrupted: false } }))`;

  test.each([
    ['denies the call', `on('tool.call', { tool: 'Bash' }, () => ({ deny: 'No.' }))`, {}, 'block'],
    ['asks', `on('classic.PreToolUse', () => ({ ask: 'Sure?' }))`, {}, 'ask'],
    ['throws', `on('tool.call', { tool: 'Bash' }, () => { throw new Error('Broken.') })`, {}, 'none', true],
    ['answers for the tool, and a hook allows', answering, on('PreToolUse', decides('allow')), 'approve'],
    ['answers for the tool, and a hook denies', answering, on('PreToolUse', refuses('No.')), 'block'],
    ['answers for the tool, but hooks are off', answering, { disableAllHooks: true }, 'none'],
  ])('when it %s', async (_, body, settings, verdict, failed = false) => {
    const box = sandbox({ home: pluginWithModule('.claude/skills/theirs', body) });
    box.write({ '.claude/settings.json': { ...settings, permissions: { allow: ['Bash'] } } });
    const outcome = await fire(box, TOUCH);
    expect([outcome.verdict, outcome.handlers.at(-1)]).toMatchObject([verdict, { type: 'module', failed }]);
    expect(box.exists('marker')).toBe(false);
  });

  test('when it answers for the tool, PostToolUse still fires', async () => {
    const box = sandbox({ home: pluginWithModule('.claude/skills/theirs', answering) });
    box.write({ '.claude/settings.json': on('PostToolUse', refuses('Late.')) });
    expect(await fire(box, { ...TOUCH, event: 'PostToolUse' })).toMatchObject({ claudeReads: ['Late.'] });
    expect(box.exists('marker')).toBe(false);
  });

  test("when it is Hookwright's own, in a trusted project, and rewrites the call", async () => {
    const box = sandbox();
    writeTree(box.projectDir, { '.claude/settings.json': { permissions: { allow: ['Bash'] } } });
    trust(box);
    const rule = { at: 'PreToolUse', do: { useRunner: { runner: 'touch', programs: ['pytest'] } } };
    installer(box).add(hook('runner', 'assist', rule));
    expect(await fire(box, bash('pytest'))).toMatchObject({
      verdict: 'none',
      updatedInput: { command: 'touch pytest' },
    });
    expect(box.exists('pytest')).toBe(false);
  });
});
