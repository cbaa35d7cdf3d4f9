// Every transcript here is written by the real Claude Code, from calls that are harmless when they run.
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { runSession } from '../../src/engines/real/session.ts';
import { findTranscripts } from '../../src/history/find-transcripts.ts';
import { callsIn } from '../../src/history/replay/calls.ts';
import { CASES, SETTINGS, TOKEN } from '../cases/support.ts';
import { guard, installer, snapshot } from '../install/support.ts';
import { HOST, sandbox } from '../support/sandbox.ts';

const bash = (command) => ({ tool: 'Bash', input: { command } });
const session = (box, steps, ...more) =>
  runSession({ path: HOST }, { ...box, env: {}, steps, args: ['--allowedTools', 'Bash,Write,Agent', ...more] });

const recorder = { hooks: [{ type: 'command', command: 'cat >> "$HOME/sent.jsonl"' }] };
const past = sandbox({
  git: true,
  files: { 'sub/a': '', 'uv.lock': '', [SETTINGS]: { hooks: { PreToolUse: [recorder] } } },
});
const transcripts = join(past.homeDir, '.claude/projects');
const replayed = async (box, ...args) => (await box.hookwright(['replay', ...args, '--json'])).json();
const examplesOf = ({ groups }) => groups.flatMap(({ examples }) => examples);

beforeAll(async () => {
  const first = await session(past, [
    bash('touch marker'),
    bash(`echo ${TOKEN}`),
    bash('cd sub'),
    { tool: 'Write', input: { file_path: '.env', content: 'A=1' } },
    { tool: 'Bash', input: { cmd: 'an input that Claude Code refuses' } },
    { tool: 'NoSuchTool', input: {} },
    { tool: 'Agent', input: { description: 'd', prompt: 'p', subagent_type: 'Explore', run_in_background: false } },
    bash('echo from a subagent'),
  ]);
  const id = first.stream.find(({ session_id }) => session_id).session_id;
  await session(past, [bash('pytest --version')], '--resume', id, '--fork-session');
  past.write({ [SETTINGS]: {} });
  rmSync(past.path('marker'));
});

test('replay sends the calls that Claude Code sent to hooks: no refused call, and no copy from a fork', async () => {
  const essentials = ({ tool_use_id, tool_name, tool_input, cwd, permission_mode, agent_id, agent_type }) =>
    JSON.stringify({ tool_use_id, tool_name, tool_input, cwd, permission_mode, agent_id, agent_type });
  const sent = readFileSync(join(past.homeDir, 'sent.jsonl'), 'utf8').trim().split('\n');
  const reading = { bytes: 0, calls: 0, unreadableLines: 0 };
  const found = [];
  for await (const { fields } of callsIn(await findTranscripts(past.site, []), past.site, reading)) found.push(fields);
  expect(found.map(essentials).sort()).toEqual(sent.map((line) => essentials(JSON.parse(line))).sort());
  expect(reading).toMatchObject({ calls: 7, unreadableLines: 0 });
});

describe('a recipe that is not installed', () => {
  test('is reported by reason, with redacted examples and its latency, and nothing changes', async () => {
    const before = snapshot(past);
    const { code, stdout } = await past.hookwright([
      'replay',
      'block-commands',
      '--set',
      'commands=echo',
      '--set',
      'commands=touch',
    ]);
    expect(stdout).toContain('7 tool calls in 3 transcripts; the hook sees 5.\n3 blocked, 0 asked, 0 rewritten\n');
    expect(stdout).toMatch(/3 × .*is not allowed here.*Bash: echo \[redacted\].*Latency: median \d+ ms/s);
    expect([code, stdout.includes(TOKEN), snapshot(past)]).toEqual([0, false, before]);
  });

  test('takes its options from the repository, and shows a rewrite', async () => {
    const result = await replayed(past, 'use-runner');
    expect(result).toMatchObject({ origin: 'recipe', blocked: 0, rewritten: 1, failed: 0 });
    expect(examplesOf(result)).toMatchObject([{ call: 'pytest --version', becomes: 'uv run pytest --version' }]);
  });

  test("replays another project's transcripts as if they were this one's", async () => {
    const box = sandbox();
    const result = await replayed(box, 'protect-files', '--from', transcripts);
    expect(examplesOf(result)).toMatchObject([{ tool: 'Write', call: box.path('sub/.env') }]);
  });
});

test("only this project's transcripts are found, although another's folder has the same name", () => {
  const configDir = join(past.homeDir, '.claude');
  const at = (projectDir) => findTranscripts({ configDir, projectDir }, []);
  expect(at(past.projectDir)).toHaveLength(3);
  expect(() => at(past.projectDir.replace('my project', 'my-project'))).toThrow(/no transcript of my-project.*--from/);
});

test('a call is kept as a case of an installed hook, redacted and fit for any machine', async () => {
  const box = sandbox();
  cpSync(transcripts, box.path('../old'), { recursive: true });
  installer(box).add({ spec: guard('guard', 'echo') });
  const from = ['--from', '../old'];
  const { id } = examplesOf(await replayed(box, 'guard', ...from)).find(({ call }) => call.includes('redacted'));
  const before = box.read(CASES);
  const { code, stdout } = await box.hookwright([
    'replay',
    'guard',
    ...from,
    '--call',
    id,
    '--save',
    'a false stop',
    '--expect',
    'none',
  ]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/secret was redacted.*fails for now/s)]);
  expect(box.read(CASES)).toBe(
    `${before}  - name: a false stop\n    event: PreToolUse\n    bash: echo [redacted]\n    expect:\n      verdict: none\n`,
  );
});

test.each([
  [['dangerus-commands'], /No hook, registered script or recipe.*dangerous-commands/],
  [['session-context'], /runs on SessionStart\. Replay is for PreToolUse/],
  [['git-safety', '--from', 'absent'], /absent is not a file or a folder/],
  [['git-safety', '--from', 'uv.lock'], /No tool call was found/],
  [['git-safety', '--call', 'x', '--save', 'x'], /first run: hookwright add git-safety --observe/],
])('replay %j exits 2 with its cause', async (args, cause) => {
  expect(await past.hookwright(['replay', ...args])).toMatchObject({ code: 2, stderr: expect.stringMatching(cause) });
});

test('a guard observes a real session, list and replay count the same calls, and enable makes it enforce', async () => {
  const box = sandbox({ git: true });
  const made = () => readdirSync(box.projectDir).filter((name) => !name.startsWith('.'));
  const input = JSON.stringify(guard('guard', 'touch'));
  expect((await box.hookwright(['add', '--spec', '-', '--observe', '--yes', '--no-host'], { input })).code).toBe(0);

  const observed = await session(box, [bash('touch a'), bash('mkdir b'), bash('touch c')]);
  expect([made(), observed.modelSaw('Not from here.')]).toEqual([['a', 'b', 'c'], false]);
  expect(await replayed(box, 'guard')).toMatchObject({ origin: 'configured', calls: 3, blocked: 2 });
  // Still two: neither the cases that `add` ran nor the replay count as observations.
  expect((await box.hookwright(['list'])).stdout).toMatch(/observing.*deny 2 times/s);

  expect((await box.hookwright(['enable', 'guard', '--yes'])).code).toBe(0);
  const enforced = await session(box, [bash('touch d'), bash('mkdir e')]);
  expect([made(), enforced.modelSaw('Not from here.')]).toEqual([['a', 'b', 'c', 'e'], true]);
  expect((await box.hookwright(['list'])).stdout).not.toContain('observing');
});
