import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { fingerprint } from '../../src/install/records.ts';
import { sandbox } from '../support/sandbox.ts';
import { edit, editJson, guard, installer, RECORDS, SETTINGS, snapshot } from './support.ts';

const SCRIPT = '.claude/hooks/guard.cjs';
const CASES = '.claude/hooks/guard.cases.yaml';
const RUNTIME = '.claude/hooks/hookwright/shell.cjs';

function installed() {
  const box = sandbox();
  const commands = installer(box);
  commands.add({ recipe: 'block-commands', name: 'guard', options: { commands: ['deploy'] } });
  return { box, ...commands };
}

function pretendRuntimeIsFrom(box, hookwright) {
  box.write({ [RUNTIME]: '// other' });
  editJson(box, RECORDS, ({ runtime }) => {
    runtime['hookwright/shell.cjs'] = { hookwright, fingerprint: fingerprint('// other') };
  });
}

test('an old runtime is refreshed and missing files come back; a newer runtime stays', () => {
  const { box, update } = installed();
  const fresh = snapshot(box);
  expect(update('guard').changes).toEqual([]);
  pretendRuntimeIsFrom(box, '0.0.1');
  rmSync(box.path(SCRIPT));
  update('guard');
  expect(snapshot(box)).toEqual(fresh);
  pretendRuntimeIsFrom(box, '99.0.0');
  expect(update('guard')).toMatchObject({ changes: [], notes: [expect.stringContaining('newer')] });
});

test('a runtime file stays while an edited script loads it', () => {
  const { box, add, remove } = installed();
  add({ recipe: 'session-context' });
  edit(box, SCRIPT, (text) => `${text}require('./hookwright/actions.cjs');\n`);
  expect(remove('session-context').notes).toEqual([expect.stringContaining('The runtime stays')]);
  expect(box.exists('.claude/hooks/hookwright/actions.cjs')).toBe(true);
});

test('an edited runtime is overwritten only by force', () => {
  const { box, update } = installed();
  pretendRuntimeIsFrom(box, '0.0.1');
  box.write({ [RUNTIME]: '// mine' });
  expect(update('guard')).toMatchObject({ changes: [], problems: [expect.stringContaining('--force')] });
  update('guard', {}, true);
  expect(box.read(RUNTIME)).toContain("Hookwright's runtime");
});

test("new options replace Hookwright's cases, and keep the user's cases and settings", () => {
  const { box, update } = installed();
  edit(
    box,
    CASES,
    (text) => `${text}  # Why it matters\n  - name: mine\n    bash: make\n    expect: { silent: true }\n`,
  );
  editJson(box, SETTINGS, ({ hooks }) => Object.assign(hooks.PreToolUse[0].hooks[0], { timeout: 9 }));
  update('guard', { set: { commands: ['ship'] }, fail: 'open' });
  expect(box.read(SCRIPT)).toContain('ship');
  expect(box.read(CASES)).toMatch(/# Why it matters\n {2}- name: mine\n.*bash: .*ship/s);
  expect(box.read(SCRIPT) + box.read(CASES)).not.toContain('deploy');
  const [{ hooks }] = box.readJson(SETTINGS).hooks.PreToolUse;
  expect(hooks.map(({ timeout, onFailure }) => [timeout, onFailure === 'block'])).toEqual([[9, false]]);
  expect(update('guard').changes).toEqual([]);
  update('guard', { set: { commands: ['publish'] } }, true);
  expect(parse(box.read(CASES)).cases.map(({ name }) => name)).toContain('mine');
  expect(box.read(CASES)).not.toContain('ship');
});

test('an edited script stays, with its cases and options, while the runtime is refreshed', () => {
  const { box, update } = installed();
  edit(box, SCRIPT, (text) => `${text}// mine\n`);
  const before = snapshot(box);
  pretendRuntimeIsFrom(box, '0.0.1');
  const plan = update('guard', { set: { commands: ['ship'] } });
  expect(plan.kept).toMatchObject([{ path: box.path(SCRIPT), instead: expect.stringContaining('ship') }]);
  expect(plan.problems).toHaveLength(1);
  expect(snapshot(box)).toEqual(before);
  update('guard', { set: { commands: ['ship'] } }, true);
  expect(box.read(SCRIPT)).not.toContain('// mine');
});

test('a disabled hook stays disabled, and an observing one goes on observing', () => {
  const box = sandbox();
  const { add, disable, enable, update, state } = installer(box);
  add({ spec: guard(), observe: true });
  update('guard', { spec: guard('guard', 'ship') });
  expect(state('guard')).toBe('observing');
  disable('guard');
  update('guard', { spec: { ...guard(), timeout: 7 } });
  expect(state('guard')).toBe('disabled');
  enable('guard');
  enable('guard');
  expect(box.readJson(SETTINGS).hooks.PreToolUse).toMatchObject([{ hooks: [{ timeout: 7, onFailure: 'block' }] }]);
});

test('options that do not exist are refused', () => {
  const { add, update } = installed();
  add({ spec: guard('custom') });
  expect(() => update('guard', { set: { comands: ['x'] } })).toThrow(/Did you mean commands/);
  expect(() => update('guard', { unset: ['nothing'] })).toThrow(/no option nothing/);
  expect(() => update('custom', { set: { commands: ['x'] } })).toThrow(/--spec FILE/);
});

test('a Bash hook reaches a clone whole and with LF, and update repairs one that has CRLF', () => {
  const box = sandbox({ git: true, files: { '.gitignore': 'lib/\n' } });
  const { add, update, remove } = installer(box);
  add({ spec: guard(), bats: true });
  box.git('add', '--all');
  box.git('commit', '--quiet', '--message=Hooks');
  const clone = sandbox();
  clone.git('clone', '--quiet', '--config=core.autocrlf=true', box.projectDir, '.');
  const files = ['guard.sh', 'guard.bats', 'lib/common.sh'].map((name) => `.claude/hooks/${name}`);
  expect(files.map(clone.read)).toEqual(files.map(box.read));

  for (const file of files) edit(box, file, (text) => text.replaceAll('\n', '\r\n'));
  expect(update('guard').kept).toEqual([]);
  expect(files.map(box.read)).toEqual(files.map(clone.read));
  update('guard', { language: 'node' });
  expect([...files, SCRIPT].map(box.exists)).toEqual([false, false, false, true]);
  expect(box.read(SETTINGS)).not.toContain('guard.sh');
  remove('guard');
  expect(box.exists('.claude')).toBe(false);
});

test("in a teammate's clone with CRLF line ends, nothing counts as edited", () => {
  const { box } = installed();
  box.git('init', '--quiet');
  box.git('add', '--all');
  box.git('commit', '--quiet', '--message=Hooks');
  const clone = sandbox();
  clone.git('clone', '--quiet', '--config=core.autocrlf=true', box.projectDir, '.');
  expect(clone.read(SCRIPT)).toContain('\r\n');
  const { update, remove } = installer(clone);
  expect(update('guard')).toMatchObject({ changes: [], kept: [] });
  expect(update('guard', { set: { commands: ['ship'] } }).kept).toEqual([]);
  for (const file of [SCRIPT, CASES, RECORDS]) expect(clone.read(file)).not.toMatch(/deploy|[^\r]\n/);
  remove('guard');
  expect(clone.exists('.claude')).toBe(false);
});
