import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { installedHooks } from '../../src/install/installed.ts';
import { sandbox } from '../support/sandbox.ts';
import { edit, editJson, guard, installer, SETTINGS, theirs } from './support.ts';

const SCRIPT = '.claude/hooks/guard.cjs';

function installed(request = { spec: guard() }) {
  const box = sandbox();
  const commands = installer(box);
  commands.add(request);
  return { box, ...commands };
}

test("disable and enable keep the entry's place and a user's edits to it", () => {
  const { box, disable, enable, state } = installed();
  editJson(box, SETTINGS, ({ hooks }) => {
    hooks.PreToolUse[0].hooks[0].timeout = 9;
    hooks.PreToolUse.push(theirs());
  });
  const before = box.read(SETTINGS);
  disable('guard');
  expect([state('guard'), box.readJson(SETTINGS).hooks.PreToolUse]).toEqual(['disabled', [theirs()]]);
  expect(disable('guard').changes).toEqual([]);
  enable('guard');
  expect([state('guard'), box.read(SETTINGS)]).toEqual(['active', before]);
  expect(enable('guard').changes).toEqual([]);
});

test('enable refuses to register a script that is gone', () => {
  const { box, disable, enable } = installed();
  disable('guard');
  rmSync(box.path(SCRIPT));
  expect(() => enable('guard')).toThrow(/guard\.cjs is missing.*hookwright update guard/);
});

test('an observing guard logs and counts, outside git, until enable makes it enforce', async () => {
  const { box, enable, state } = installed({ spec: guard(), observe: true });
  box.git('init', '--quiet');
  const handler = () => box.readJson(SETTINGS).hooks.PreToolUse[0].hooks[0];
  const fire = (command) =>
    box.run('node', [SCRIPT, ...handler().args.slice(1)], {
      env: { CLAUDE_PROJECT_DIR: box.projectDir },
      input: JSON.stringify({
        hook_event_name: 'PreToolUse',
        cwd: box.projectDir,
        tool_name: 'Bash',
        tool_input: { command },
      }),
    });
  for (const command of ['deploy', 'ls', 'deploy now'])
    expect(await fire(command)).toMatchObject({ code: 0, stdout: '' });
  expect(installedHooks(box.site)).toMatchObject([{ state: 'observing', observed: { deny: 2 } }]);
  expect(handler().onFailure).not.toBe('block');
  expect(box.git('status', '--porcelain', '-uall')).not.toContain('hook-data');

  enable('guard');
  expect([state('guard'), handler().onFailure]).toEqual(['active', 'block']);
  expect((await fire('deploy')).stdout).toContain('"deny"');
});

test('remove takes its handler out of a shared group, however the path was respelled', () => {
  const { box, remove } = installed();
  const respelled = { type: 'command', command: `node "$CLAUDE_PROJECT_DIR"/${SCRIPT}` };
  const namesake = { type: 'command', command: 'node tools/guard.cjs' };
  box.write({ [SETTINGS]: { hooks: { PreToolUse: [{ hooks: [respelled, namesake] }] } } });
  remove('guard');
  expect(box.readJson(SETTINGS)).toEqual({ hooks: { PreToolUse: [{ hooks: [namesake] }] } });
  expect(box.exists('.claude/hooks')).toBe(false);
});

test('remove keeps settings that came later, and a runtime that another hook needs', () => {
  const { box, add, remove } = installed();
  add({ spec: guard('other') });
  editJson(box, SETTINGS, (settings) => Object.assign(settings, { model: 'opus' }));
  remove('guard');
  expect(box.exists('.claude/hooks/hookwright/hook.cjs')).toBe(true);
  remove('other');
  expect(box.readJson(SETTINGS)).toEqual({ model: 'opus' });
});

test.each([false, true])('remove deletes an edited script only by force (%s)', (force) => {
  const { box, remove } = installed();
  edit(box, SCRIPT, (text) => `${text}// mine\n`);
  expect(remove('guard', force).kept.map(({ path }) => path)).toEqual(force ? [] : [box.path(SCRIPT)]);
  expect([box.exists(SCRIPT), box.exists(SETTINGS)]).toEqual([!force, false]);
});

test("a hook without a script is found after an edit, and is not confused with a user's twin", () => {
  const url = 'http://127.0.0.1:9/hook';
  const { box, remove } = installed({
    spec: { name: 'post', purpose: 'track', rules: [{ at: 'Stop', do: { http: { url } } }] },
  });
  const twin = { hooks: [{ type: 'http', url }] };
  editJson(box, SETTINGS, ({ hooks }) => {
    hooks.Stop[0].hooks[0].url += '/moved';
    hooks.Stop.push(twin);
  });
  remove('post');
  expect(box.readJson(SETTINGS)).toEqual({ hooks: { Stop: [twin] } });
});
