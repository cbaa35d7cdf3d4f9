import { appendFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadConfiguration } from '../../src/claude/config/load.ts';
import { recordChecks } from '../../src/inspect/doctor/record-checks.ts';
import { listHooks } from '../../src/inspect/list-hooks.ts';
import { sandbox } from '../support/sandbox.ts';

const group = (name, matcher, more = {}) => ({
  matcher,
  hooks: [{ type: 'command', command: `true ${name}`, ...more }],
});
const on = (event, ...groups) => ({ hooks: { [event]: groups } });

describe('a project with hooks in every state', () => {
  const box = sandbox({
    home: {
      '.claude/settings.json': { ...on('Stop', group('twice')), enabledPlugins: { 'kit@skills-dir': false } },
      '.claude/skills/kit/.claude-plugin/plugin.json': { name: 'kit', ...on('Stop', group('plugin')) },
    },
    files: {
      '.claude/settings.json': {
        permissions: { allow: ['Bash(npm test)', 'Read'], deny: ['Bash(curl *)'] },
        hooks: {
          Stop: [group('twice')],
          PreToolUse: [group('guard\u001b[2J', 'Bash'), group('misspelt', 'edit')],
          stop: [group('unknown')],
        },
      },
      '.claude/settings.local.json': { model: 5, ...on('Stop', group('voided')) },
      '.claude/skills/go/SKILL.md': `---\nhooks: ${JSON.stringify(on('Stop', group('skill')).hooks)}\n---\n`,
    },
  });

  test('as text', async () => {
    const { code, stdout } = await box.hookwright(['list']);
    expect(code).toBe(0);
    expect(stdout).toMatchInlineSnapshot(`
      "PreToolUse
        active     true-88e4
                   true guard\\u001b[2J
                   project, .claude/settings.json:26; matcher Bash
                   permission rules for the same calls: deny Bash(curl *), allow
                   Bash(npm test)
        faulty     true-0ee9
                   true misspelt
                   project, .claude/settings.json:35; matcher edit
                   error[unknown-tool] This matcher selects no tool: "edit" is not how
                   the tool is spelt. Write Edit.

      Stop
        duplicate  true
                   true twice
                   user, ~/.claude/settings.json:6
                   because the same handler runs from .claude/settings.json:15
        active     true-ad77
                   true twice
                   project, .claude/settings.json:15
        not loaded true
                   true voided
                   local, .claude/settings.local.json:7
                   because the setting "model" is 5
        disabled   true plugin
                   plugin, ~/.claude/skills/kit/.claude-plugin/plugin.json:7
                   because "kit@skills-dir" is not on in enabledPlugins
        dormant    true skill
                   skill, .claude/skills/go/SKILL.md:2
                   because it waits until its skill is used

      Skipped by Claude Code
        .claude/settings.json:42 (the entry): "stop" is no event in Claude Code
          2.1.358, the newest that Hookwright knows
        .claude/settings.local.json:2 (the file): the setting "model" is 5

      3 of 7 handlers in force, 1 of them faulty.
      \`hookwright validate\` says how to repair them.
      "
    `);
  });

  test('as JSON', async () => {
    const { hooks, skipped, notChecked } = (await box.hookwright(['list', '--json'])).json();
    const file = box.path('.claude/settings.json');
    expect(hooks.map(({ event, source, state }) => `${event} ${source} ${state}`)).toEqual([
      'PreToolUse project active',
      'PreToolUse project active',
      'Stop user duplicate',
      'Stop project active',
      'Stop local not-loaded',
      'Stop plugin disabled',
      'Stop skill dormant',
    ]);
    expect(hooks[0]).toMatchObject({ matcher: 'Bash', type: 'command', file, errors: [] });
    expect(hooks[0].permissionRules[0]).toEqual({ behaviour: 'deny', rule: 'Bash(curl *)', file, line: 8 });
    expect(hooks[1].errors).toMatchObject([{ rule: 'unknown-tool' }]);
    expect(skipped.map(({ what }) => what)).toEqual(['entry', 'file']);
    expect(notChecked).toEqual([]);
  });
});

test('an observing hook shows what it would have decided, and a disabled one how to turn it on', async () => {
  const box = sandbox({ git: true });
  const added = await box.hookwright(['add', 'git-safety', '--observe', '--yes', '--no-host']);
  expect(added.code, added.stderr).toBe(0);
  expect((await listHooks(box.site)).hooks).toMatchObject([{ name: 'git-safety', state: 'observing', observed: {} }]);

  const { command, args } = box.readJson('.claude/settings.json').hooks.PreToolUse[0].hooks[0];
  for (const line of ['git push nowhere', 'git push nowhere main', 'git push --force nowhere', 'git status']) {
    const payload = { hook_event_name: 'PreToolUse', cwd: box.projectDir, tool_name: 'Bash' };
    await box.run(
      command,
      args.map((word) => word.replace('${CLAUDE_PROJECT_DIR}', box.projectDir)),
      {
        input: JSON.stringify({ ...payload, tool_input: { command: line } }),
        env: { CLAUDE_PROJECT_DIR: box.projectDir },
      },
    );
  }
  appendFileSync(box.path('.claude/hook-data/git-safety.observed.jsonl'), '{"decision": "half a li');
  expect((await box.hookwright(['list'])).stdout).toMatch(
    /observing +git-safety\n.*\n +would have decided: ask 2 times, deny 1 time\n/,
  );

  await box.hookwright(['disable', 'git-safety', '--yes']);
  const why = expect.stringContaining('hookwright enable git-safety');
  expect((await listHooks(box.site)).hooks).toMatchObject([{ name: 'git-safety', state: 'disabled', why }]);
});

test('a hook whose entry was lost is not taken for one that was switched off', async () => {
  const box = sandbox({ git: true });
  await box.hookwright(['add', 'git-safety', '--yes', '--no-host']);
  const told = async () => {
    const [{ state, why }] = (await listHooks(box.site)).hooks;
    const checks = recordChecks(loadConfiguration(box.site));
    return [state, why, ...checks.map(({ status, message }) => `${status}: ${message}`)];
  };
  await box.hookwright(['disable', 'git-safety', '--yes']);
  expect(await told()).toEqual(['disabled', expect.stringContaining('switched off')]);
  await box.hookwright(['enable', 'git-safety', '--yes']);
  writeFileSync(box.path('.claude/settings.json'), '{');
  expect(await told()).toEqual(['not-loaded', 'its entry is skipped']);
  writeFileSync(box.path('.claude/settings.json'), '{}');
  expect(await told()).toEqual([
    'not-loaded',
    expect.stringContaining('its entry is missing'),
    expect.stringMatching(/^problem: git-safety .* missing from .claude.settings.json/),
  ]);
});

test.each([
  ['Bash', undefined, ['Bash', 'Bash(git push *)'], ['Read', 'Edit(*.ts)']],
  ['Bash', 'Bash(git *)', ['Bash(git push:*)', 'Bash(* --force)'], ['Bash(npm *)']],
  ['Write', undefined, ['Edit(.env)', 'Write'], ['Read(.env)']],
  ['Edit', 'Edit(*.ts)', ['Edit(src/**)'], ['Edit(*.md)']],
  ['mcp__github__.*', undefined, ['mcp__github', 'mcp__github__*', 'mcp__github__merge'], ['mcp__slack']],
  ['mcp__github__merge', undefined, ['mcp__github'], ['mcp__github__read']],
  ['Task', undefined, ['Agent(Explore)', 'Task'], ['Bash']],
])('the matcher %s with the if %s overlaps %j and not %j', async (matcher, rule, overlapping, others) => {
  const permissions = { ask: [...overlapping, ...others] };
  const settings = { permissions, ...on('PreToolUse', group('guard', matcher, { if: rule })) };
  const { hooks } = await listHooks(sandbox({ files: { '.claude/settings.json': settings } }).site);
  expect(hooks[0].permissionRules.map((each) => each.rule)).toEqual(overlapping);
});

test('a switch names its file, and broken install records hide no hook', async () => {
  const box = sandbox({
    home: { '.claude/settings.json': { disableAllHooks: true } },
    files: { '.claude/settings.json': on('Stop', group('off')), '.claude/hooks/hookwright.json': '{' },
  });
  expect(await listHooks(box.site)).toMatchObject({
    hooks: [{ state: 'disabled', why: `disableAllHooks is set in ${box.homeDir}/.claude/settings.json` }],
    notChecked: [expect.stringContaining('hookwright.json')],
  });
});

test('--plugin-dir adds a plugin with its modules, and refuses what is no folder', async () => {
  const box = sandbox({ files: { 'kit/hooks/hooks.json': { modules: ['./absent.js'], ...on('Stop', group('kit')) } } });
  expect((await box.hookwright(['list', '--plugin-dir', 'kit', '--json'])).json().hooks).toMatchObject([
    { event: 'Stop', source: 'plugin', errors: [] },
    { type: 'module', handler: box.path('kit/hooks/absent.js'), errors: [{ rule: 'missing-module' }] },
  ]);
  expect(await box.hookwright(['list', '--plugin-dir', 'absent'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('It is not a folder'),
  });
});
