// Every transcript here is written by the real Claude Code.
import { appendFileSync, copyFileSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { withLoopback } from '../../src/engines/real/loopback.ts';
import { runSession } from '../../src/engines/real/session.ts';
import { projectTranscripts } from '../../src/history/find-transcripts.ts';
import { FAKE_SECRET } from '../../src/spec/derive/examples.ts';
import { HOST, NO_HOST, sandbox } from '../support/sandbox.ts';
import { lacks, toolPath } from '../support/tools.ts';

const say = (answer) => `echo '${JSON.stringify(answer)}'`;
const decide = (permissionDecision, permissionDecisionReason) =>
  say({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason } });
const command = (line, more) => ({ type: 'command', command: line, ...more });
/** Each handler runs for `echo KEY` alone. */
const byKey = (handlers) => [
  { matcher: 'Bash', hooks: Object.entries(handlers).map(([key, each]) => ({ ...each, if: `Bash(echo ${key} *)` })) },
];
const echo = (text) => ({ tool: 'Bash', input: { command: `echo ${text}` } });
const session = (box, script, path = HOST) =>
  runSession({ path }, { projectDir: box.projectDir, homeDir: box.homeDir, ...script });
const firesOf = async (box, ...flags) => (await box.hookwright(['log', '--json', ...flags])).json().fires;

describe("anyone's hooks", () => {
  const box = sandbox();
  const once = (name, line) => command(`test -e ${name} || { touch ${name}; ${line}; }`);
  const stop = [
    once('a', 'echo again >&2; exit 2'),
    once('b', say({ decision: 'block', reason: 'more' })),
    command('true'),
  ];
  const before = {
    deny: command(decide('deny', 'not in JSON')),
    two: command('sh "$CLAUDE_PROJECT_DIR/guard.sh"'),
    ask: command(decide('ask', 'sure?')),
    allow: command(`${decide('allow')}`),
    missing: command('sh "$CLAUDE_PROJECT_DIR/flaky.sh"', { statusMessage: 'Checking' }),
    closed: command('exit 1', { onFailure: 'block' }),
    slow: command('sleep 9', { timeout: 1 }),
    late: command('echo oops >&2; exit 1', { async: true }),
    quiet: command('true'),
  };
  let fires = [];
  const at = (key) => fires.filter(({ input }) => input?.command?.startsWith(`echo ${key} `));

  beforeAll(async () => {
    const routes = new Map([['/down', (_, response) => response.writeHead(500).end()]]);
    await withLoopback(routes, async (url) => {
      const hooks = {
        PreToolUse: byKey({ ...before, web: { type: 'http', url: `${url}/down` } }),
        PostToolUse: byKey({ after: command(say({ decision: 'block', reason: 'lint' })) }),
        SessionStart: [{ hooks: [command('echo hello')] }],
        UserPromptSubmit: [{ hooks: [command('if grep -q forbidden; then echo never >&2; exit 2; fi')] }],
        Stop: [{ hooks: stop }],
      };
      box.write({
        '.claude/settings.json': { hooks, permissions: { deny: ['Bash(echo rule *)'] } },
        'guard.sh': 'if grep -q "echo two"; then echo "no, $(printf "\\033[2J")thanks" >&2; exit 2; fi',
        'flaky.sh': 'no-such-program',
        'kit/.claude-plugin/plugin.json': { name: 'kit' },
        'kit/hooks/hooks.json': { hooks: { PreToolUse: byKey({ kit: command('echo kit >&2; exit 2') }) } },
      });
      const keys = ['late', ...Object.keys(before).filter((key) => key !== 'late'), 'web', 'after', 'kit', 'rule'];
      const agent = { description: 'Help', prompt: 'Go', subagent_type: 'general-purpose', run_in_background: false };
      const steps = [
        ...keys.map((key) => echo(`${key} x`)),
        { tool: 'Agent', input: agent },
        echo(`two ${FAKE_SECRET}`),
      ];
      await session(box, { steps, args: ['--plugin-dir', box.path('kit'), '--permission-mode', 'manual'] });
    });
    await session(box, { prompt: 'forbidden words' });
    fires = await firesOf(box);
  }, 180_000);

  test.each([
    ['deny', { hook: 'unknown', result: 'blocked', reason: 'not in JSON', durationMs: null }],
    ['ask', { hook: before.ask.command, result: 'asked', reason: 'sure?', durationMs: expect.any(Number) }],
    ['allow', { result: 'ok' }],
    ['missing', { name: 'flaky', result: 'failed', cause: expect.stringContaining('no-such-program is not on PATH') }],
    ['closed', { hook: 'exit 1', result: 'failed', blocked: true }],
    ['slow', { hook: 'sleep 9', result: 'timed-out', next: "hookwright try --event PreToolUse --bash 'echo slow x'" }],
    ['web', { hook: expect.stringMatching(/\/down$/), result: 'failed' }],
    ['after', { event: 'PostToolUse', result: 'blocked', reason: 'lint' }],
    ['kit', { hook: 'echo kit >&2; exit 2', result: 'blocked', reason: 'kit' }],
  ])('the call "%s" has one fire', (key, fire) => {
    expect(at(key)).toMatchObject([fire]);
  });

  test('a silent run and a permission rule are no fires', () => {
    expect([...at('quiet'), ...at('rule')]).toEqual([]);
  });

  test('subagents, prompts, the background and stops', () => {
    const of = (wanted) => fires.filter(({ event }) => event === wanted);
    expect(
      at('two')
        .map(({ name, agent }) => [name, Boolean(agent)])
        .sort(),
    ).toEqual([
      ['guard', false],
      ['guard', true],
    ]);
    expect(of('UserPromptSubmit')).toMatchObject([{ result: 'blocked', reason: 'never' }]);
    expect(fires.filter(({ reason }) => reason === 'oops')).toMatchObject([
      { hook: before.late.command, result: 'failed', inferred: true },
    ]);
    const results = stop.map((each) =>
      of('Stop')
        .filter(({ hook }) => hook === each.command)
        .map(({ result }) => result),
    );
    expect(results).toEqual([
      ['blocked', 'ok'],
      ['blocked', 'ok'],
      ['ok', 'ok'],
    ]);
    expect(of('Stop')).toHaveLength(6);
    expect(new Set(fires.map(({ id }) => id)).size).toBe(fires.length);
  });

  test('the text fits 80 columns, explains silence, and holds no secret or control code', async () => {
    const { stdout, code } = await box.hookwright(['log', '--last', '30']);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^guard +2 +- +- +- +- +- +-$/m);
    expect(stdout.replaceAll('\n', ' ')).toContain('does not record silent runs');
    expect(stdout.split('\n').filter((line) => line.length > 80 || line.includes('\u001B'))).toEqual([]);
    expect(stdout + JSON.stringify(fires)).not.toContain(FAKE_SECRET);
  });

  test('the filters', async () => {
    const { session: id } = fires.find(({ event }) => event === 'UserPromptSubmit');
    expect(await firesOf(box, '--hook', 'guard')).toEqual(at('two'));
    expect(await firesOf(box, '--hook', 'sleep 9', '--since', '1h')).toEqual(at('slow'));
    expect((await firesOf(box, '--session', id.slice(0, 8))).map(({ event }) => event)).toEqual([
      'SessionStart',
      'UserPromptSubmit',
    ]);
    expect(await firesOf(box, '--since', '2999-01-01')).toEqual([]);
    expect((await box.hookwright(['log', '--since', 'soon'])).code).toBe(2);
    expect(await firesOf(sandbox())).toEqual([]);
  }, 60_000);

  test('a fire is kept as a case', async () => {
    const { id } = at('two').find(({ agent }) => agent);
    expect(await box.hookwright(['log', '--fire', id, '--save', 'seen'])).toMatchObject({ code: 0 });
    expect(box.read('guard.cases.yaml')).toMatch(/bash: echo two .*verdict: block/s);
    expect(box.read('guard.cases.yaml')).not.toContain(FAKE_SECRET);
    expect((await box.hookwright(['log', '--fire', at('deny')[0].id, '--save', 'x'])).stderr).toContain('--hook');
  }, 60_000);

  test('doctor mentions a failing hook, until its script changes', async () => {
    const messages = async () =>
      (await box.hookwright(['doctor', '--json'], { env: NO_HOST }))
        .json()
        .checks.filter(({ check }) => check === 'history')
        .map(({ message }) => message)
        .join();
    expect(await messages()).toContain('flaky failed once');
    utimesSync(box.path('flaky.sh'), new Date(), new Date());
    expect(await messages()).not.toMatch(/flaky|guard/);
  }, 60_000);

  test('--follow gives each fire once, also from a line that arrives in two parts', async () => {
    const { file } = projectTranscripts(box.site).sort((one, other) => other.bytes - one.bytes)[0];
    const [text, growing] = [readFileSync(file, 'utf8'), join(box.root, 'growing.jsonl')];
    const middle = text.indexOf('"hook_cancelled"');
    writeFileSync(growing, text.slice(0, middle));
    const running = box.hookwright(['log', '--follow', '--json', '--since', '1h', '--from', growing]);
    let seen = '';
    running.child.stdout.on('data', (chunk) => {
      seen += chunk;
    });
    try {
      await vi.waitFor(() => expect(seen).toContain('exit 1'), 30_000);
      appendFileSync(growing, text.slice(middle));
      const whole = (await firesOf(box, '--from', file)).map((fire) => `${JSON.stringify(fire)}\n`).join('');
      await vi.waitFor(() => expect(seen).toBe(whole), 30_000);
    } finally {
      running.child.kill();
    }
  }, 90_000);

  test('entries that a forked session copied count once', async () => {
    const [{ file }] = projectTranscripts(box.site);
    copyFileSync(file, join(dirname(file), 'fork.jsonl'));
    expect(await firesOf(box)).toHaveLength(fires.length);
  });
});

describe("Hookwright's hooks", () => {
  const add = async (box, ...args) =>
    expect(await box.hookwright(['add', ...args, '--yes'])).toMatchObject({ code: 0 });
  const guard = (name) => ['block-commands', '--name', name, '--set', `commands=echo ${name}`];

  test('name themselves in every runtime', async () => {
    const box = sandbox();
    const languages = ['node', 'python', 'bash'];
    for (const language of languages) {
      const rules = [
        {
          at: 'PreToolUse',
          matcher: 'Bash',
          when: { matches: { field: 'tool_input.command', pattern: language } },
          do: { deny: 'No.' },
        },
      ];
      box.write({ 'spec.json': { version: 1, name: language, purpose: 'enforce', rules } });
      await add(box, '--spec', 'spec.json', '--lang', language, '--no-host');
    }
    await add(box, ...guard('module'), '--in-process', '--scope', 'user');
    const names = [...languages, 'module'];
    const { modelSaw } = await session(box, { steps: [...names, 'fine'].map(echo) });
    expect(names.filter((name) => !modelSaw(`(hook: ${name})`))).toEqual([]);
    const fires = await firesOf(box);
    expect(fires).toMatchObject(names.map((hook) => ({ hook, result: 'blocked', input: { command: `echo ${hook}` } })));
    expect(fires[0].reason).toBe('No.');
  }, 240_000);

  test.skipIf(lacks('claude-code-2.1.200'))(
    'are found under an older Claude Code, and so is an error that fails open',
    async () => {
      const box = sandbox();
      await add(box, ...guard('old'), '--no-host');
      await add(box, 'audit-log', '--no-host');
      box.write({ '.claude/hook-data': 'a file in the place of the folder' });
      await session(box, { steps: [echo('old'), echo('fine')] }, toolPath('claude-code-2.1.200'));
      expect((await firesOf(box)).map(({ hook, result }) => `${hook} ${result}`).sort()).toEqual([
        'audit-log failed',
        'old blocked',
      ]);
    },
    120_000,
  );
});
