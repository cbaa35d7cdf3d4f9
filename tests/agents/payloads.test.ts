import { describe, expect, test } from 'vitest';
import { LANGUAGES, placeHook, specific } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';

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
const cursor = (command) => ({ hook_event_name: 'preToolUse', cwd: '', tool_name: 'Shell', tool_input: { command } });

describe.each(LANGUAGES)('%s', (language) => {
  const hook = placeHook(sandbox(), SPEC, language);
  const send = (payload) => hook.send(JSON.stringify(payload));

  test.each([
    ["Cursor's harmless command", cursor('ls'), undefined],
    ['an ask, which Cursor would ignore', cursor('deploy'), 'deny'],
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

  test("Cursor's stop is blocked once", async () => {
    const stop = (loop_count) => send({ hook_event_name: 'stop', cursor_version: '2.0', loop_count });
    expect((await stop(0)).json()).toEqual({ decision: 'block', reason: 'Go on.' });
    expect(await stop(1)).toMatchObject({ code: 0, stdout: '' });
  });

  test("a rewrite comes in Copilot's names", async () => {
    const box = sandbox();
    const spec = { name: 'own', purpose: 'assist', rules: [{ at: 'PreToolUse', do: { scaffold: 'x' } }] };
    const own = placeHook(box, spec, language);
    const body = language === 'bash' ? `rewrite '{"content": "b"}'` : 'return rewrite({"content": "b"})';
    const text = box.read(own.script).replace(/(#|\/\/) TODO.*/, body);
    box.write({ [own.script]: text.replace(/^const \{.*?\}/m, 'const { rewrite, runHook }') });
    const result = await own.send(JSON.stringify(copilot('Write', { path: '/a', file_text: 'a' })));
    expect(specific(result).updatedInput).toEqual({ path: '/a', file_text: 'b' });
  });
});
