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
    if (handler().bash) expect((await box.hookwright(['validate', '--no-host'])).stdout).toMatch(/Copilot\s+CLI/);
    expect(await box.hookwright(['update', '--yes', '--no-host'])).toMatchObject({ code: 0 });
    expect(handler().bash).toBe(`node ${flags} ${script}`);
  }
  box.write({ [SETTINGS]: box.read(SETTINGS).replace('"bash": "node', '"bash": "bun') });
  expect(await box.hookwright(['update', '--yes', '--no-host'])).toMatchObject({ code: 0 });
  expect(handler().bash).toMatch(/^bun /);
});

test.each(['untouched', 'edited'])(
  'an agent that drops args runs an %s Bash hook, and no bare shell',
  async (state) => {
    const box = sandbox();
    const handler = () => box.readJson(SETTINGS).hooks.PreToolUse[0].hooks[0];
    const rules = [
      {
        at: 'PreToolUse',
        matcher: 'Bash',
        when: { matches: { field: 'tool_input.command', pattern: 'touch' } },
        do: { deny: 'NOT-THAT' },
      },
    ];
    box.write({ '../spec.json': { name: 'guard', purpose: 'enforce', rules } });
    const run = async (...args) =>
      expect(await box.hookwright([...args, '--yes', '--no-host'])).toMatchObject({ code: 0 });
    const input = JSON.stringify({
      hook_event_name: 'preToolUse',
      tool_name: 'Shell',
      tool_input: { command: 'echo $(touch ran)' },
    });
    const fire = () => box.run('sh', ['-c', handler().command], { input, env: { CLAUDE_PROJECT_DIR: box.projectDir } });
    await run('add', '--spec', '../spec.json', '--lang', 'bash', '--observe');
    expect(await box.hookwright(['enable', 'guard', '--yes'])).toMatchObject({ code: 0 });
    expect([(await fire()).stdout, box.exists('ran')]).toEqual([expect.stringContaining('NOT-THAT'), false]);

    // As the first release wrote it, and with an argument that the user has added.
    const script = '${CLAUDE_PROJECT_DIR}/.claude/hooks/guard.sh';
    for (const [file, flags] of [
      [SETTINGS, ['-p']],
      ['.claude/hooks/hookwright.json', []],
    ]) {
      const earlier = (_, value) =>
        value?.bash
          ? { ...value, command: 'bash', args: [...flags, script], bash: undefined, powershell: undefined }
          : value;
      box.write({ [file]: JSON.stringify(box.readJson(file), earlier, 2) });
    }
    if (state === 'edited') {
      const records = box.readJson('.claude/hooks/hookwright.json');
      const [{ files }] = Object.values(records.hooks);
      files['guard.sh'] = files['guard.cases.yaml'];
      box.write({
        '.claude/hooks/hookwright.json': records,
        '.claude/hooks/guard.sh': `${box.read('.claude/hooks/guard.sh')}# Mine.\n`,
      });
    }
    await run('update');
    expect([handler().command, handler().bash, handler().args]).toEqual([
      `bash -p "${script}"`,
      `bash -p "${script}"`,
      undefined,
    ]);
  },
);
