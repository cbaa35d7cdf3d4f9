import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyChanges } from '../../src/claude/config/edit/transaction.ts';
import { runSession } from '../../src/engines/real/session.ts';
import { planAdd } from '../../src/install/add.ts';
import { layoutOfHook } from '../../src/install/installed.ts';
import { layoutFor } from '../../src/install/layout.ts';
import { planPermissionRules } from '../../src/install/permission-rule.ts';
import { planRemove } from '../../src/install/remove.ts';
import { HOST, sandbox } from '../support/sandbox.ts';
import { edit, editJson, guard, installer, RECORDS, SETTINGS, snapshot, theirs } from './support.ts';

const spec = guard();
const LOCAL = '.claude/settings.local.json';
const SCRIPT = '.claude/hooks/guard.cjs';

describe('scopes', () => {
  test.each([
    ['project', SETTINGS, '${CLAUDE_PROJECT_DIR}/.claude/hooks'],
    ['local', '.claude/settings.local.json', 'PROJECT/.claude/hooks/local'],
    ['user', '../home/.claude/settings.json', 'HOME/.claude/hooks'],
    ['plugin', 'hooks/hooks.json', '${CLAUDE_PLUGIN_ROOT}/hooks/scripts'],
  ])('%s: exec form, a repeat changes nothing, and remove leaves no trace', (scope, file, folder) => {
    const box = sandbox({ git: true, home: { '.claude/CLAUDE.md': 'mine' } });
    const before = snapshot(box);
    const { add, remove } = installer(box, scope);
    add({ spec });
    const args = [`${folder.replace('HOME', box.homeDir).replace(/^PROJECT/, box.projectDir)}/guard.cjs`];
    const lines = { bash: expect.stringContaining(args[0]), powershell: expect.stringContaining('guard.cjs') };
    expect(box.readJson(file).hooks.PreToolUse).toEqual([
      {
        matcher: 'Bash',
        hooks: [{ type: 'command', command: 'node', args, ...lines, timeout: 5, onFailure: 'block' }],
      },
    ]);
    expect(box.git('status', '--porcelain') === '').toBe(scope === 'local' || scope === 'user');
    expect(box.exists('.claude-plugin/plugin.json')).toBe(scope === 'plugin');
    expect(add({ spec }).changes).toEqual([]);
    remove('guard');
    expect(snapshot(box)).toEqual(before);
  });

  test('a local hook works in a subfolder and a worktree, and can be turned off from there', async () => {
    const box = sandbox({ git: true, files: { 'sub/file': '' } });
    installer(box, 'local').add({ spec: guard('guard', 'touch') });
    box.git('worktree', 'add', '../tree');
    const steps = ['touch marker', 'mkdir allowed'].map((command) => ({ tool: 'Bash', input: { command } }));
    for (const folder of ['sub', '../tree']) {
      const projectDir = box.path(folder);
      await runSession({ path: HOST }, { ...box, projectDir, env: {}, steps, args: ['--allowedTools', 'Bash'] });
      expect([box.exists(`${folder}/marker`), box.exists(`${folder}/allowed`)]).toEqual([false, true]);
      expect(layoutOfHook({ ...box.site, projectDir }, 'guard').root).toBe(box.projectDir);
    }
  });

  test('update follows a project that was moved, and keeps edits to the local entry', () => {
    const box = sandbox();
    installer(box, 'local').add({ spec });
    editJson(box, LOCAL, ({ hooks }) => Object.assign(hooks.PreToolUse[0].hooks[0], { timeout: 9 }));
    const projectDir = join(box.root, 'moved');
    renameSync(box.projectDir, projectDir);
    installer({ site: { ...box.site, projectDir } }, 'local').update('guard');
    expect(box.readJson(join(projectDir, LOCAL)).hooks.PreToolUse).toMatchObject([
      { hooks: [{ args: [`${projectDir}/.claude/hooks/local/guard.cjs`], timeout: 9 }] },
    ]);
  });

  test("a plugin's own manifest is left alone", () => {
    const box = sandbox({ files: { '.claude-plugin/plugin.json': '{"name":"mine"}' } });
    installer(box, 'plugin').add({ spec });
    installer(box, 'plugin').remove('guard');
    expect(box.read('.claude-plugin/plugin.json')).toBe('{"name":"mine"}');
  });

  test('from a subfolder, the project is the top of the repository; the home is no project', () => {
    const box = sandbox({ git: true, files: { 'src/a.txt': '' } });
    const from = (projectDir) => layoutFor({ ...box.site, projectDir }, 'project');
    expect(from(box.path('src')).root).toBe(box.projectDir);
    expect(() => planAdd(from(box.homeDir), [{ spec }])).toThrow(/--scope user/);
  });
});

describe('git', () => {
  test('a rule that hides the project hooks is pointed out', () => {
    const notesWith = (ignored) =>
      installer(sandbox({ git: true, files: { '.gitignore': ignored } })).add({ spec }).notes;
    expect(notesWith('dist\n.claude/\n').join('\n')).toMatch(
      /\.gitignore:2 \(\.claude\/\) keeps .claude\/settings.json/,
    );
    expect(notesWith('.claude/*\n!.claude/settings.json\n')).toEqual([
      expect.stringMatching(/keeps \.claude\/hooks out/),
    ]);
    expect(notesWith('dist\n')).toEqual([]);
  });

  test('a general rule does not hide a part of the hook', () => {
    const box = sandbox({ git: true, files: { '.gitignore': '*.cjs\n' } });
    installer(box).add({ spec });
    expect(box.git('status', '--porcelain', '--ignored', '-uall')).not.toContain('!!');
  });

  test('local settings that git tracks are pointed out', () => {
    const box = sandbox({ git: true, files: { '.claude/settings.local.json': {} } });
    expect(installer(box, 'local').add({ spec }).notes.join()).toContain('git rm --cached');
  });
});

describe('what is already there', () => {
  test('a script is overwritten only by force', () => {
    const box = sandbox({ files: { [SCRIPT]: '// mine' } });
    expect(() => installer(box).add({ spec })).toThrow(/guard\.cjs already exists.*--force/s);
    expect([box.read(SCRIPT), box.exists(SETTINGS)]).toEqual(['// mine', false]);
    installer(box).add({ spec }, true);
    expect(box.read(SCRIPT)).toContain('Not from here.');
  });

  test("a repeat keeps a user's edits, options and choice to disable", () => {
    const box = sandbox();
    const { add, disable } = installer(box);
    add({ recipe: 'dangerous-commands', options: { allow: ['make clean'] } });
    edit(box, '.claude/hooks/dangerous-commands.cjs', (text) => `${text}// mine\n`);
    editJson(box, SETTINGS, ({ hooks }) => Object.assign(hooks.PreToolUse[0].hooks[0], { timeout: 9 }));
    expect(add({ recipe: 'dangerous-commands' }).changes).toEqual([]);
    disable('dangerous-commands');
    expect(add({ recipe: 'dangerous-commands', options: { allow: ['make clean'] } }).changes).toEqual([]);
  });

  test('another hook of the same name replaces it only by force', () => {
    const box = sandbox();
    const { add } = installer(box);
    add({ spec });
    for (const other of [{ spec: guard('guard', 'ship') }, { spec, fail: 'open' }, { spec, observe: true }])
      expect(() => add(other)).toThrow(/already installed/);
    add({ recipe: 'session-context', name: 'guard' }, true);
    expect(Object.keys(box.readJson(SETTINGS).hooks)).toEqual(['SessionStart']);
  });

  test('with its record lost, a hook is not registered twice', () => {
    const box = sandbox();
    installer(box).add({ spec });
    rmSync(box.path(RECORDS));
    expect(
      installer(box)
        .add({ spec })
        .changes.map(({ role }) => role),
    ).toEqual(['records']);
  });

  test('a guard whose interpreter is missing is refused, because it would block everything', () => {
    const { add } = installer(sandbox());
    const stranded = { ...spec, launcher: ['no-such-launcher'] };
    expect(() => add({ spec: stranded })).toThrow(/needs no-such-launcher.*fails closed/);
    expect(add({ spec: stranded, fail: 'open' }).notes.join()).toContain('needs no-such-launcher');
  });
});

test("a merge conflict in the project's package.json does not lock the user out", async () => {
  const box = sandbox({ files: { 'package.json': { type: 'module' } } });
  const { add, remove } = installer(box);
  add({ spec });
  expect(box.readJson('.claude/hooks/package.json').type).toBe('module');
  box.write({
    'package.json': '{\n<<<<<<< HEAD\n"name": "a",\n=======\n"name": "b",\n>>>>>>> other\n"type": "module"\n}',
  });
  expect(add({ spec }).changes).toEqual([]);
  const input = JSON.stringify({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'ls' } });
  expect(await box.run('node', [SCRIPT], { input })).toMatchObject({ code: 0, stderr: '' });
  remove('guard');
  expect(box.exists('.claude')).toBe(false);

  box.write({ '.claude/hooks/package.json': '{}' });
  add({ spec });
  remove('guard');
  expect(box.read('.claude/hooks/package.json')).toBe('{}');
});

test('a hook with effects cannot observe, since they would still happen', () => {
  const request = { recipe: 'run-command', options: { event: ['Stop'], command: ['make clean'] }, observe: true };
  expect(() => installer(sandbox()).add(request)).toThrow(/would still run `make clean`/);
});

test('a kill after any step leaves no entry without its files, and a repeat finishes the job', () => {
  const box = sandbox({ files: { [SETTINGS]: { hooks: { PreToolUse: [theirs()] } } } });
  const { layout, add, remove } = installer(box);
  const empty = snapshot(box);
  const steps = add({ spec }).changes.length;
  const whole = snapshot(box);
  const expectSafe = () => {
    const isRegistered = box.read(SETTINGS).includes('guard.cjs');
    expect(!isRegistered || (box.exists(SCRIPT) && box.exists('.claude/hooks/hookwright/hook.cjs'))).toBe(true);
  };
  for (let done = 0; done < steps; done += 1) {
    applyChanges(layout.root, planRemove(layout, 'guard').changes.slice(0, done));
    expectSafe();
    remove('guard');
    expect(snapshot(box)).toEqual(empty);
    applyChanges(layout.root, planAdd(layout, [{ spec }]).changes.slice(0, done));
    expectSafe();
    add({ spec });
    expect(snapshot(box)).toEqual(whole);
  }
});

test('after any series of commands, removing every hook gives back the settings byte for byte', () => {
  const requests = {
    guard: { spec },
    watcher: { spec: guard('watcher'), observe: true },
    webhook: { recipe: 'webhook', options: { url: ['http://127.0.0.1:9/hook'] } },
  };
  const originals = [
    undefined,
    '',
    '\uFEFF{}',
    '{"hooks":{"PreToolUse":[]},"model":"opus"}',
    '{\n  "hooks": {\n  }\n}\n',
    JSON.stringify({ hooks: { PreToolUse: [theirs()] } }, null, '\t').replaceAll('\n', '\r\n'),
  ];
  const step = fc.tuple(
    fc.constantFrom('add', 'disable', 'enable', 'update', 'remove'),
    fc.constantFrom(...Object.keys(requests)),
  );
  fc.assert(
    fc.property(fc.constantFrom(...originals), fc.array(step, { minLength: 3, maxLength: 9 }), (original, steps) => {
      const box = sandbox({
        home: { '.claude/CLAUDE.md': '', ...(original !== undefined && { [SETTINGS]: original }) },
      });
      const before = snapshot(box);
      const commands = installer(box, 'user');
      for (const [command, name] of steps) {
        if (command === 'add' || !commands.state(name))
          commands.add({ ...requests[name], observe: name === 'watcher' && !commands.state(name) });
        else commands[command](name);
      }
      for (const name of Object.keys(requests).filter(commands.state)) commands.remove(name);
      expect(snapshot(box)).toEqual(before);
    }),
    { numRuns: 12 },
  );
});

test('a permission rule is added once, with nothing else touched, and locally out of git', () => {
  const box = sandbox({ git: true, files: { [SETTINGS]: '{ "permissions": { "deny": ["WebFetch"] } }' } });
  for (const scope of ['project', 'project', 'local']) {
    const layout = layoutFor(box.site, scope);
    applyChanges(
      layout.root,
      planPermissionRules(
        layout,
        ['WebFetch', 'Read(.env)'].map((rule) => ({ behaviour: 'deny', rule })),
      ).changes,
    );
  }
  expect(box.read(SETTINGS)).toBe('{ "permissions": { "deny": ["WebFetch", "Read(.env)"] } }');
  expect(box.readJson('.claude/settings.local.json')).toEqual({ permissions: { deny: ['WebFetch', 'Read(.env)'] } });
  expect(box.git('status', '--porcelain')).toBe(` M ${SETTINGS}\n`);
});
