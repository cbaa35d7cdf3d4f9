import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';

const SETTINGS = '.claude/settings.json';

test("update gives an earlier entry Copilot's lines, with the user's arguments", async () => {
  const box = sandbox();
  const handler = () => box.readJson(SETTINGS).hooks.PreToolUse[0].hooks[0];
  expect(await box.hookwright(['add', 'dangerous-commands', '--yes', '--no-host'])).toMatchObject({ code: 0 });
  const withoutLines = (key, value) => (key === 'bash' || key === 'powershell' ? undefined : value);
  for (const file of [SETTINGS, '.claude/hooks/hookwright.json'])
    box.write({ [file]: JSON.stringify(box.readJson(file), withoutLines, 2) });
  const script = '"${CLAUDE_PROJECT_DIR}/.claude/hooks/dangerous-commands.cjs"';

  for (const flags of ['--no-warnings', '--no-deprecation --no-warnings']) {
    const settings = box.readJson(SETTINGS);
    settings.hooks.PreToolUse[0].hooks[0].args.unshift(flags.split(' ')[0]);
    box.write({ [SETTINGS]: settings });
    expect(await box.hookwright(['update', '--yes', '--no-host'])).toMatchObject({ code: 0 });
    expect(handler().bash).toBe(`node ${flags} ${script}`);
  }
  box.write({ [SETTINGS]: box.read(SETTINGS).replace('"bash": "node', '"bash": "bun') });
  expect(await box.hookwright(['update', '--yes', '--no-host'])).toMatchObject({ code: 0 });
  expect(handler().bash).toMatch(/^bun /);
});
