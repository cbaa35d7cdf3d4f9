// Rules that are in no settings file. Every command here is harmless in a scratch project if it runs.
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { session } from '../in-process/support.ts';
import { installer } from '../install/support.ts';
import { LANGUAGES } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';
import { sdkSession } from '../support/sdk-session.ts';
import { SWAPS, scaffold } from './support.ts';

const made = (box) =>
  readdirSync(box.projectDir, { withFileTypes: true })
    .filter(({ name }) => name.endsWith('.made'))
    .map((entry) => entry.name + (entry.isDirectory() ? '/' : ''));
const skill = (list) =>
  `---\r\nname: careful\r\ndisallowed-tools:${list}\r\ndescription: Bash(touch free.made:*)\r\n---\r\nGo.`;

/** The SDK's program answers the first call's prompt with a deny rule for the rest of the session. */
function drivenSession(box, commands) {
  const steps = commands.map((command) => ({ tool: 'Bash', input: { command } }));
  const rules = [{ toolName: 'Bash', ruleContent: 'touch denied.made:*' }];
  const updatedPermissions = [{ type: 'addRules', behavior: 'deny', destination: 'session', rules }];
  const canUseTool = async (_, updatedInput) => ({ behavior: 'allow', updatedInput, updatedPermissions });
  return sdkSession(box, ['go'], steps, { canUseTool });
}

describe.each(LANGUAGES)('a rewrite in %s', (language) => {
  function project(files = {}) {
    const box = sandbox({ files });
    box.write({ '.claude/settings.json': { hooks: scaffold(box, language, 'PreToolUse', SWAPS).hooks } });
    return box;
  }

  test("gets no call past the rule of a project's skill, even with no transcript", async () => {
    const box = project({
      '.claude/skills/careful/SKILL.md': skill('\r\n  - Agent\r\n  - "Bash(touch denied.made:*)"'),
    });
    const args = ['--allowedTools', 'Bash', '--no-session-persistence'];
    await session(box, ['touch denied.made', 'touch free.made'], { prompt: '/careful', args });
    expect(made(box)).toEqual(['free.made/']);
  });

  test("gets no call past the rule of a plugin's skill", async () => {
    const box = project({
      '../plugin/.claude-plugin/plugin.json': { name: 'kit' },
      '../plugin/skills/careful/SKILL.md': skill(' Bash(touch denied.made:*)'),
    });
    const args = ['--allowedTools', 'Bash', '--plugin-dir', box.path('../plugin')];
    await session(box, ['sleep 1', 'touch denied.made', 'touch free.made'], { prompt: '/kit:careful', args });
    expect(made(box)).toEqual(['free.made/']);
  });

  test("gets no call past a rule that the SDK's program adds", async () => {
    const box = project();
    await drivenSession(box, ['touch first.made', 'touch denied.made']);
    expect(made(box)).toEqual(['first.made']);
  });
});

test("in-process, a rewrite works under the SDK, and keeps to its program's rule", async () => {
  const box = sandbox();
  const options = { runner: ['mkdir'], programs: ['touch'] };
  installer(box, 'user').add({ recipe: 'use-runner', options, inProcess: true });
  await drivenSession(box, ['touch first.made', 'touch denied.made']);
  expect(made(box)).toEqual(['first.made/']);
});

test.each(['node', 'python'])(
  'stay-in-project in %s takes a folder that was added in the session',
  async (language) => {
    const box = sandbox({ home: { 'added/file': '', 'other/file': '' } });
    installer(box).add({ recipe: 'stay-in-project', language, options: { decision: ['deny'] } });
    const updatedPermissions = [
      { type: 'addDirectories', destination: 'session', directories: [`${box.homeDir}/added`] },
    ];
    const answer = { hookEventName: 'PermissionRequest', decision: { behavior: 'allow', updatedPermissions } };
    box.write({
      'answer.json': { hookSpecificOutput: answer },
      '.claude/settings.local.json': {
        hooks: { PermissionRequest: [{ hooks: [{ type: 'command', command: 'cat answer.json' }] }] },
      },
    });
    const calls = ['touch first.made', 'sleep 1', 'touch ~/added/new', 'touch ~/other/new'];
    await session(box, calls, { args: ['--permission-mode', 'manual'] });
    expect([box.exists('../home/added/new'), box.exists('../home/other/new')]).toEqual([true, false]);
  },
);
