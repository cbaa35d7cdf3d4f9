import { expect, test } from 'vitest';
import { loadConfiguration } from '../../src/claude/config/load.ts';
import { findTranscripts } from '../../src/history/find-transcripts.ts';
import { findHook } from '../../src/history/replay/find-hook.ts';
import { replay, replayable } from '../../src/history/replay/replay.ts';
import { edit, guard, installer } from '../install/support.ts';
import { sandbox } from '../support/sandbox.ts';
import { hookProject, prints, specific, TOKEN } from './support.ts';

const line = (input, at = 0, name = 'Bash') =>
  JSON.stringify({ type: 'assistant', message: { content: [{ type: 'tool_use', id: `toolu_${at}`, name, input }] } });
const transcriptOf = (commands) => commands.map((command, at) => line({ command }, at)).join('\n');
/** Enough to get past the first fires, which always have a process each. */
const FILLER = Array.from({ length: 9 }, () => 'ls');

async function replayed(box, text, options = {}) {
  box.write({ 'past.jsonl': text });
  const configuration = loadConfiguration(box.site);
  const handlers = replayable('guard', findHook('guard', {}, configuration, box.path('../scratch')).handlers);
  const transcripts = await findTranscripts(box.site, [box.path('past.jsonl')]);
  return replay({ ...configuration, handlers }, transcripts, { examples: 3, ...options });
}

function installed(request = { spec: guard() }) {
  const box = sandbox();
  installer(box).add(request);
  return box;
}

test('a hand-written hook gets every call, and the results are counted apart', async () => {
  const body = `case $(cat) in
    *deploy*) echo No. >&2; exit 2;;
    *push*) ${prints(specific({ permissionDecision: 'ask', permissionDecisionReason: 'Sure?' }))};;
    *pytest*) ${prints(specific({ updatedInput: { command: 'uv run pytest' } }))};;
    *crash*) exit 1;;
    *lost*) ${prints({ permissionDecision: 'deny' })};;
  esac`;
  const box = hookProject({ matcher: 'Bash', body });
  const commands = ['deploy a', 'deploy a', 'deploy b', 'git push', 'pytest', 'crash', 'lost', 'touch marker'];
  const progress = [];
  const result = await replayed(box, `${transcriptOf(commands)}\n${line({ file_path: '/deploy' }, 9, 'Read')}`, {
    onProgress: ({ calls }) => progress.push(calls),
  });
  expect(result).toMatchObject({ calls: 9, matched: 8, blocked: 3, asked: 1, rewritten: 1, approved: 0, failed: 1 });
  expect(result.groups[0]).toMatchObject({
    reason: 'No.',
    count: 3,
    examples: [{ call: 'deploy a', line: 1 }, { line: 3 }],
  });
  expect(result.warnings).toEqual([expect.stringContaining('top-level key permissionDecision')]);
  expect([progress.at(-1), box.exists('marker')]).toEqual([9, false]);
});

test('unreadable lines are counted, and nothing else about the file matters', async () => {
  const lines = [
    `\uFEFF${line({ command: 'deploy \u2028 é' })}`,
    '',
    '[1]',
    line('text'),
    '{"type":"summary"}',
    line({ command: 'deploy' }, 1),
    '{"type":"assi',
  ];
  expect(await replayed(hookProject(), lines.join('\r\n'))).toMatchObject({ calls: 2, blocked: 2, unreadableLines: 3 });
});

test('no secret is shown, whether it is in the call, the reason or the rewrite', async () => {
  const body = `jq '{hookSpecificOutput: {hookEventName: "PreToolUse", permissionDecision: "ask",
    permissionDecisionReason: "Saw \\(.tool_input)", updatedInput: .tool_input}}'`;
  const calls = [
    line({ command: `${'a '.repeat(140)}${TOKEN}` }),
    line({ headers: { api_key: 'hunter2hunter2' } }, 1, 'mcp__a__b'),
  ];
  const result = await replayed(hookProject({ body }), calls.join('\n'));
  expect(result.asked).toBe(2);
  expect(JSON.stringify(result)).not.toMatch(/ghp_|hunter2/);
});

test.each([
  ['the core runtime', { spec: guard() }],
  ['the shell parser', { recipe: 'block-commands', name: 'guard', options: { commands: ['deploy'] } }],
])('with %s, one process gives the same answers as a process for each call', async (_, request) => {
  const box = installed(request);
  const text = transcriptOf([...FILLER, 'deploy a', 'ls', 'deploy b']);
  const { latency: few, ...collected } = await replayed(box, text);
  const { latency: all, ...separate } = await replayed(box, text, { processes: true });
  expect([collected, collected.blocked, few.fires, all.fires]).toEqual([separate, 2, 9, 12]);
});

test.each([
  ['exits by itself', "console.error('Mine.'); process.exit(2);", { blocked: 1 }],
  // The runtime moves such output to stderr, where it decides nothing.
  ['prints by itself', `console.log('{"decision":"block"}');`, { blocked: 0, failed: 0 }],
])('an edited hook that %s gets a process for those calls', async (_, statement, counts) => {
  const box = installed();
  const own = `const parse = JSON.parse; JSON.parse = (text) => { if (text.includes('odd call')) { ${statement} } return parse(text); };`;
  edit(box, '.claude/hooks/guard.cjs', (text) => text.replace('runHook({', `${own}\nrunHook({`));
  expect(await replayed(box, transcriptOf([...FILLER, 'odd call']))).toMatchObject({
    ...counts,
    latency: { fires: 10 },
  });
});

test('a disabled hook can be replayed, with its matcher', async () => {
  const box = installed({ spec: guard(), language: 'bash' });
  installer(box).disable('guard');
  const text = `${line({ command: 'deploy' })}\n${line({ command: 'deploy' }, 1, 'mcp__a__b')}`;
  expect(await replayed(box, text)).toMatchObject({ calls: 2, matched: 1, blocked: 1 });
});

test('progress follows the calls that are done, not the reading of the file', async () => {
  const text = transcriptOf(Array.from({ length: 200 }, () => 'ls'));
  const shares = [];
  await replayed(hookProject({ matcher: 'Write' }), text, {
    onProgress: ({ bytes }) => shares.push(bytes / text.length),
  });
  expect([shares[0] < 0.5, Math.round(shares.at(-1) * 100)]).toEqual([true, 100]);
});
