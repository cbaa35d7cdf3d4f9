import { expect, test } from 'vitest';
import { LANGUAGES, placeHook, specific, write } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';

const SPEC = {
  name: 'guard',
  purpose: 'enforce',
  timeout: 10,
  rules: [{ at: 'PreToolUse', when: { path: ['*.locked'], prints: 'echo No.' }, do: { deny: '{match}' } }],
};

async function expectWorking(box, hook) {
  expect(specific(await hook.fire('PreToolUse', write(box.path('a.locked')))).permissionDecision).toBe('deny');
  expect(await hook.fire('PreToolUse', write(box.path('a.txt')))).toMatchObject({ code: 0, stdout: '', stderr: '' });
}

test.each(LANGUAGES)('a %s guard works when git checks every file out with CRLF', async (language) => {
  const box = sandbox({ git: true });
  const hook = placeHook(box, SPEC, language);
  box.write({ '.claude/settings.json': { hooks: { PreToolUse: [hook.built.registrations[0].group] } } });
  box.git('add', '--all');
  box.git('commit', '--message=Hooks');
  box.git('rm', '-r', '.claude');
  box.git('-c', 'core.autocrlf=true', 'reset', '--hard');
  expect(box.read(hook.script)).toContain('\r\n');
  await expectWorking(box, hook);
  const sent = {
    hook_event_name: 'PreToolUse',
    timestamp: 'now',
    tool_name: 'Write',
    tool_input: { path: 'a.locked' },
  };
  expect(specific(await hook.send(JSON.stringify(sent))).permissionDecisionReason).toMatch(/^(No\.|a\.locked)/);
  expect((await box.hookwright(['validate', '--no-host'])).stdout).toMatch(/No problems/i);
});

test.each(['guard.sh', 'lib/common.sh', 'lib/hook.jq'])('a Bash guard works when only %s has CRLF', async (name) => {
  const box = sandbox();
  const hook = placeHook(box, SPEC, 'bash');
  box.write({ [`.claude/hooks/${name}`]: box.read(`.claude/hooks/${name}`).replaceAll('\n', '\r\n') });
  await expectWorking(box, hook);
});
