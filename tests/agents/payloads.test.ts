import { describe, expect, test } from 'vitest';
import { LANGUAGES, placeHook, specific } from '../support/hooks.ts';
import { NO_HOST, sandbox } from '../support/sandbox.ts';

const rule = (name, action) => ({ at: 'PreToolUse', matcher: 'Write|Edit|Grep', when: { path: [name] }, do: action });
const SPEC = {
  name: 'guard',
  purpose: 'enforce',
  rules: [
    {
      at: 'PreToolUse',
      matcher: 'Bash',
      when: { matches: { field: 'tool_input.command', pattern: 'deploy' } },
      do: { ask: 'Sure?' },
    },
    rule('no', { deny: 'No.' }),
    rule('maybe', { ask: 'Sure?' }),
    rule('yes*', { approve: 'Yes.' }),
    { at: 'Stop', do: { blockOnce: 'Go on.' } },
  ],
};
const copilot = (tool_name, tool_input) => ({ hook_event_name: 'PreToolUse', timestamp: 'now', tool_name, tool_input });
const adding = (...names) =>
  copilot('Edit', `*** Begin Patch\r\n${names.map((name) => `*** Add File: ${name}\r\n+x\r\n`).join('')}*** End Patch`);
const codex = (tool_name, command) => ({
  hook_event_name: 'PreToolUse',
  turn_id: '1',
  model: 'any',
  tool_name,
  tool_input: { command },
});
const cursor = (command) => ({ hook_event_name: 'preToolUse', cwd: '', tool_name: 'Shell', tool_input: { command } });

describe.each(LANGUAGES)('%s', (language) => {
  const hook = placeHook(sandbox(), SPEC, language);
  const send = (payload) => hook.send(JSON.stringify(payload));

  test.each([
    ["Cursor's harmless command", cursor('ls'), undefined],
    ['an ask, which Cursor would ignore', cursor('deploy'), 'deny'],
    ['an ask, which Codex would ignore', codex('Bash', 'deploy'), 'deny'],
    ["Codex's patch, which is no shell command", codex('apply_patch', adding('deploy').tool_input), undefined],
    ["Codex's patch of a file to deny", codex('apply_patch', adding('other', 'no').tool_input), 'deny'],
    ['an approval, which Codex takes for a failure', codex('apply_patch', adding('yes').tool_input), undefined],
    ['an ask in Claude Code, had it a turn_id', { ...codex('Bash', 'deploy'), model: undefined }, 'ask'],
    ['a patch with one file to deny', adding('yes', 'maybe', 'no'), 'deny'],
    ['a patch with one file to ask about', adding('maybe', 'yes'), 'ask'],
    ['a patch whose files are all approved', adding('yes1', 'yes2'), 'allow'],
    ['a patch with only one approved file', adding('yes', 'other'), undefined],
    ['a patch that cannot be read', copilot('Edit', 'what?'), 'deny'],
    ['a search of several paths', copilot('Grep', { pattern: 'x', paths: ['other', 'no'] }), 'deny'],
  ])('%s', async (_, payload, decision) => {
    const result = await send(payload);
    expect([result.code, result.stdout ? specific(result).permissionDecision : undefined]).toEqual([0, decision]);
  });

  test('Codex gets no key that would void a denial', async () => {
    const box = sandbox();
    const spec = { name: 'own', purpose: 'assist', rules: [{ at: 'PreToolUse', do: { scaffold: 'x' } }] };
    const own = placeHook(box, spec, language);
    const fields = '{"permissionDecision": "deny", "permissionDecisionReason": "No.", "sessionTitle": "x"}';
    const text = box
      .read(own.script)
      .replace(/(#|\/\/) TODO.*/, language === 'bash' ? `output '${fields}'` : `return output(${fields})`);
    box.write({ [own.script]: text.replace(/^const \{.*?\}/m, 'const { output, runHook }') });
    expect((await own.send(JSON.stringify(codex('Bash', 'ls')))).json()).toEqual({
      hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'No.' },
    });
  });

  test("Cursor's stop is blocked once", async () => {
    const stop = (loop_count) => send({ hook_event_name: 'stop', cursor_version: '2.0', loop_count });
    expect((await stop(0)).json()).toEqual({ decision: 'block', reason: 'Go on.' });
    expect(await stop(1)).toMatchObject({ code: 0, stdout: '' });
  });

  test("a rewrite comes in Copilot's names, and never becomes an approval in Codex", async () => {
    const box = sandbox();
    const spec = { name: 'own', purpose: 'assist', rules: [{ at: 'PreToolUse', do: { scaffold: 'x' } }] };
    const own = placeHook(box, spec, language);
    const body = language === 'bash' ? `rewrite '{"content": "b"}'` : 'return rewrite({"content": "b"})';
    const text = box.read(own.script).replace(/(#|\/\/) TODO.*/, body);
    box.write({ [own.script]: text.replace(/^const \{.*?\}/m, 'const { rewrite, runHook }') });
    const result = await own.send(JSON.stringify(copilot('Write', { path: '/a', file_text: 'a' })));
    expect(specific(result).updatedInput).toEqual({ path: '/a', file_text: 'b' });
    const forCodex = await own.send(JSON.stringify(codex('Bash', 'ls')));
    expect([forCodex.stdout, forCodex.stderr]).toEqual(['', expect.stringMatching(/failed/)]);
  });
});

test('where Cursor is in use, a Node guard holds without `args`', async () => {
  const box = sandbox();
  const cli = (...args) => box.hookwright(args, { env: NO_HOST });
  const handler = () => box.readJson('.claude/settings.json').hooks.PreToolUse[0].hooks[0];
  const warnings = async () => (await cli('validate', '--strict')).stdout.match(/(?<=warning\[)[\w-]+/g);
  await cli('add', 'git-safety', '--observe', '--lang', 'node', '--yes');
  expect([handler().command, await warnings()]).toEqual(['node', null]);
  box.write({ '.cursor/rules/style.mdc': '' });
  expect(await warnings()).toEqual(['other-agents-drop-args']);
  expect([(await cli('update', '--yes')).code, (await cli('enable', 'git-safety', '--yes')).code]).toEqual([0, 0]);
  expect([handler().args, await warnings()]).toEqual([undefined, null]);
  const { stdout } = await box.run('sh', ['-c', handler().command], {
    env: { CLAUDE_PROJECT_DIR: box.projectDir },
    input: JSON.stringify(cursor('git push --force')),
  });
  expect(stdout).toContain('"deny"');
  expect((await box.hookwright(['test', '--host'])).code).toBe(0);
});
