import { describe, expect, test } from 'vitest';
import { LANGUAGES } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';
import { copilotSession, create, edit, lacksAgent, patch, shell, view } from './copilot.ts';

const TIME = 180_000;
const command = (pattern) => ({ matches: { field: 'tool_input.command', pattern } });
const GUARD = {
  name: 'guard',
  purpose: 'enforce',
  timeout: 60,
  rules: [
    { at: 'PreToolUse', matcher: 'Bash', when: command('forbidden'), do: { deny: 'NOT-THAT' } },
    { at: 'PreToolUse', matcher: 'Write|Edit|Read', when: { path: ['*.locked'] }, do: { deny: 'LOCKED {match}' } },
  ],
};
const TALK = {
  name: 'talk',
  purpose: 'context',
  timeout: 60,
  rules: [
    { at: 'SessionStart', do: { context: 'AT-START' } },
    { at: 'UserPromptSubmit', do: { context: 'AT-PROMPT' } },
    { at: 'PostToolUse', matcher: 'Write|Edit', when: { path: ['a.txt'] }, do: { context: 'AFTER {match}' } },
    { at: 'Stop', do: { blockOnce: 'AT-STOP' } },
  ],
};

async function add(box, spec, language, ...flags) {
  box.write({ '../spec.json': spec });
  const added = await box.hookwright([
    'add',
    '--spec',
    '../spec.json',
    '--lang',
    language,
    '--yes',
    '--no-host',
    ...flags,
  ]);
  expect(added, added.stdout + added.stderr).toMatchObject({ code: 0 });
}

const project = () => sandbox({ git: true, files: { 'a.txt': 'one\n', 'b.locked': 'hidden\n' } });

describe.skipIf(lacksAgent('copilot'))('in the real Copilot CLI', () => {
  test.each(LANGUAGES)(
    '%s hooks stop what they should, pass the rest, and are heard',
    { timeout: TIME },
    async (language) => {
      const box = project();
      await add(box, GUARD, language);
      await add(box, TALK, language);
      expect(box.read('.claude/settings.json')).not.toContain(box.root);
      const { results, seen } = await copilotSession(box, [
        shell('touch forbidden'),
        create(box.path('c.locked'), 'new'),
        edit(box.path('b.locked'), 'hidden', 'changed'),
        view(box.path('b.locked')),
        view(box.path('a.txt')),
        shell('touch ran'),
        create(box.path('c.txt'), 'new'),
        edit(box.path('a.txt'), 'one', 'two'),
      ]);
      const said = ['NOT-THAT', 'LOCKED c.locked', 'LOCKED b.locked', 'LOCKED b.locked', 'one'];
      expect(results.slice(0, 5)).toEqual(said.map((text) => expect.stringContaining(text)));
      expect(['forbidden', 'c.locked', 'ran', 'c.txt'].map(box.exists)).toEqual([false, false, true, true]);
      expect(['a.txt', 'b.locked'].map(box.read)).toEqual(['two\n', 'hidden\n']);
      for (const text of ['AT-START', 'AT-PROMPT', 'AFTER a.txt', 'AT-STOP']) expect(seen).toContain(text);

      const change = ['*** Update File: a.txt', '@@', '-two', '+see b.locked'];
      const patched = await copilotSession(
        box,
        [
          patch('*** Add File: d.txt', '+new', '*** Add File: d.locked', '+new'),
          patch('*** Delete File: b.locked'),
          patch('*** Update File: a.txt', '*** Move to: a.locked', ...change.slice(1)),
          patch('*** Add File: e.txt', '+new', ...change),
        ],
        { model: 'gpt-5.4' },
      );
      expect(patched.results.slice(0, 3)).toEqual(
        [...'dba'].map((name) => expect.stringContaining(`LOCKED ${name}.locked`)),
      );
      expect(['d.txt', 'd.locked', 'b.locked', 'e.txt'].map(box.exists)).toEqual([false, false, true, true]);
      expect(box.read('a.txt')).toBe('see b.locked\n');
      expect(patched.seen).toContain('AFTER a.txt');
    },
  );

  test('a guard with a launcher observes, even without its program, and then enforces', { timeout: TIME }, async () => {
    const box = project();
    await add(box, { ...GUARD, launcher: ['env', 'NOTE=it\'s $(touch x) "so"', 'node'] }, 'node', '--observe');
    await copilotSession(box, [shell('touch forbidden-1')]);
    expect(box.read('.claude/hook-data/guard.observed.jsonl')).toContain('NOT-THAT');
    const settings = box.read('.claude/settings.json');
    box.write({ '.claude/settings.json': settings.replace('"bash": "env', '"bash": "no-such-program') });
    await copilotSession(box, [shell('touch forbidden-2')]);
    box.write({ '.claude/settings.json': settings });
    expect(await box.hookwright(['enable', 'guard', '--yes'])).toMatchObject({ code: 0 });
    await copilotSession(box, [shell('touch forbidden-3')]);
    expect(['forbidden-1', 'forbidden-2', 'forbidden-3', 'x'].map(box.exists)).toEqual([true, true, false, false]);
  });

  test('an approval answers the permission prompt', { timeout: TIME }, async () => {
    const box = project();
    const rule = { at: 'PermissionRequest', matcher: 'Bash', when: command('^touch yes$'), do: { approve: 'Fine.' } };
    await add(box, { name: 'approve', purpose: 'assist', timeout: 60, rules: [rule] }, 'node');
    await copilotSession(box, [shell('touch yes'), shell('touch no')], { allowTools: false });
    expect(['yes', 'no'].map(box.exists)).toEqual([true, false]);
  });
});
