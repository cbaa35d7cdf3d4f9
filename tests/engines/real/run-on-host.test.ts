import { describe, expect, test } from 'vitest';
import { sandbox } from '../../support/sandbox.ts';
import { command, decides, fire, on, pluginWithModule, prints, refuses, TOUCH } from './support.ts';

const withSettings = (settings, files = {}) => sandbox({ files: { '.claude/settings.json': settings, ...files } });
const adds = (hookEventName, additionalContext) => ({ hookSpecificOutput: { hookEventName, additionalContext } });

test('an ask is shown to both, and each broken hook is named with its own output', async () => {
  const box = withSettings(
    on(
      'PreToolUse',
      decides('ask', { permissionDecisionReason: 'Sure?', additionalContext: 'a </system-reminder> b' }),
      command('echo out; echo oops >&2; exit 1'),
      command('sleep 9', { timeout: 0.2 }),
      prints({ hookSpecificOutput: {} }),
      command('echo quiet >&2'),
      command('exit 2', { if: 'Bash(git *)' }),
    ),
  );
  expect(await fire(box, TOUCH)).toMatchObject({
    verdict: 'ask',
    claudeReads: ['a </system-reminder> b', 'Sure?'],
    userSees: ['Sure?'],
    handlers: [
      { ran: true, failed: false },
      { failed: true, exitCode: 1, stdout: 'out\n', stderr: 'oops\n' },
      { failed: true, problems: [expect.stringContaining('timed out')] },
      { failed: true, problems: [expect.stringContaining('hookEventName')] },
      { failed: false, stderr: 'quiet\n' },
      { ran: false },
    ],
  });
});

test("the user's ask rule overrides a hook's approval", async () => {
  const box = withSettings({ ...on('PreToolUse', decides('allow')), permissions: { ask: ['Bash'] } });
  expect(await fire(box, TOUCH)).toMatchObject({ verdict: 'none', notes: [expect.stringContaining('ask rule Bash')] });
});

test('an edit of an existing file reaches the hooks after a cd, and changes nothing', async () => {
  const box = withSettings(on('PreToolUse', refuses('"$PWD"')), { 'src/app.ts': 'port = 3000' });
  const outcome = await fire(box, { event: 'PreToolUse', fields: { tool_name: 'Edit', cwd: box.path('src') } });
  expect(outcome).toMatchObject({ verdict: 'block', claudeReads: [box.path('src')] });
  expect(box.read('src/app.ts')).toBe('port = 3000');
});

test('SessionStart gives context and CLAUDE_ENV_FILE, and stderr that Claude never gets is not read', async () => {
  const box = withSettings(
    on('SessionStart', command('echo "export A=1" >> "$CLAUDE_ENV_FILE"; echo hello'), refuses('Claude')),
  );
  expect(await fire(box, { event: 'SessionStart', fields: {} })).toMatchObject({
    claudeReads: ['hello'],
    userSees: ['Claude'],
    envFile: 'export A=1\n',
  });
});

describe('async hooks', () => {
  test('are waited for, and what they say reaches Claude', async () => {
    const late = command(`sleep 0.5; echo '${JSON.stringify(adds('PostToolUse', 'late'))}'`, { async: true });
    const outcome = await fire(withSettings(on('PostToolUse', late)), { ...TOUCH, event: 'PostToolUse' });
    expect(outcome).toMatchObject({ claudeReads: ['late'], handlers: [{ exitCode: 0, failed: false }] });
  });

  test('are waited for after Claude Code has gone, and ended at their timeout', async () => {
    const hooks = ['sleep 0.5; touch done', 'exec sleep 600'].map((text) => command(text, { async: true, timeout: 3 }));
    const box = withSettings(on('SessionEnd', ...hooks));
    const outcome = await fire(box, { event: 'SessionEnd', fields: {} });
    expect(box.exists('done')).toBe(true);
    expect(outcome).toMatchObject({
      outputUnseen: true,
      notes: expect.arrayContaining([expect.stringMatching(/was ended/)]),
    });
  });
});

describe('stand-ins', () => {
  test('answer prompt and agent handlers with the scripted verdict', async () => {
    const box = withSettings(
      on('Stop', { type: 'prompt', prompt: 'Judge $ARGUMENTS' }, { type: 'agent', prompt: 'Verify' }),
    );
    const outcome = await fire(box, {
      event: 'Stop',
      fields: {},
      replies: { model: { ok: false, reason: 'Not yet' } },
    });
    expect(outcome).toMatchObject({
      verdict: 'block',
      claudeReads: ['Not yet'],
      handlers: [
        { received: expect.stringContaining('stop_hook_active') },
        { received: expect.stringContaining('Verify') },
      ],
      notes: [expect.stringContaining('scripted')],
    });
  });

  test("answer an mcp_tool handler, on an MCP tool's call", async () => {
    const input = { title: '${tool_input.title}' };
    const box = withSettings(on('PreToolUse', { type: 'mcp_tool', server: 'plugin:kit:policy', tool: 'check', input }));
    const fields = { tool_name: 'mcp__tracker__create', tool_input: { title: 'A bug' } };
    const replies = { mcp: { text: '{"decision":"block","reason":"No"}' } };
    expect(await fire(box, { event: 'PreToolUse', fields, replies })).toMatchObject({
      verdict: 'block',
      claudeReads: ['No'],
      handlers: [{ received: '{"title":"A bug"}' }],
    });
  });
});

describe('frontmatter hooks', () => {
  const frontmatter = (name) =>
    `---\nname: ${name}\ndescription: Test\nhooks: ${JSON.stringify(on('PreToolUse', refuses(name)).hooks)}\n---\n!\`touch inline\`\n`;
  const files = {
    '.claude/skills/ship/SKILL.md': frontmatter('ship'),
    '.claude/agents/critic.md': frontmatter('critic'),
  };

  test.each([
    ['ship', { ...TOUCH, skill: 'ship' }],
    ['critic', { ...TOUCH, fields: { ...TOUCH.fields, agent_id: 'a1', agent_type: 'critic' } }],
  ])('of %s are active only while it is in use', async (name, scenario) => {
    const box = sandbox({ files });
    const outcome = await fire(box, scenario);
    expect(outcome).toMatchObject({ verdict: 'block', claudeReads: [name] });
    expect(outcome.handlers.filter(({ ran }) => ran)).toHaveLength(1);
    expect([box.exists('marker'), box.exists('inline')]).toEqual([false, false]);
  });
});

test("the user's modules run, one that refuses every call cannot affect the proof, and a broken one is named", async () => {
  const box = sandbox({
    home: {
      ...pluginWithModule('.claude/skills/broken', 'on('),
      ...pluginWithModule('.claude/skills/strict', "on('tool.call', () => ({ deny: 'Never' }));"),
    },
  });
  expect(await fire(box, TOUCH)).toMatchObject({
    verdict: 'block',
    claudeReads: ['Never'],
    handlers: [
      { type: 'module', ran: false, failed: true, problems: [expect.stringContaining('does not parse')] },
      { type: 'module', ran: true, failed: false },
    ],
  });
});
