import { expect, test } from 'vitest';
import { buildHook } from '../../src/spec/build-hook.ts';

const build = (rules, rest = {}, language = 'node') =>
  buildHook({ name: 'mine', purpose: 'assist', rules: [rules].flat(), ...rest }, { language, scriptDir: '.' });
const matches = (field, pattern = 'x') => ({ matches: { field, pattern } });

test.each([
  [{ at: 'SessionEnd', do: { deny: 'No.' } }, /deny does not work at SessionEnd. The nearest that does is \w+ at \w+/],
  [{ at: 'SessionStart', do: { prompt: { text: 'Fine?' } } }, /The nearest that does is prompt at UserPromptSubmit/],
  [{ at: 'PostToolUse', do: { ask: 'Sure?' } }, /nearest that does is \w+ at (PreToolUse|PermissionRequest)/],
  [{ at: 'Stop', do: { block: 'Go on.' } }, /can loop. Use blockOnce/],
  [{ at: 'Stop', matcher: 'Bash', do: { warn: 'Hm.' } }, /Stop ignores a matcher/],
  [{ at: 'SessionStart', matcher: 'start', do: { warn: 'Hm.' } }, /never has "start". Its matcher takes startup/],
  [{ at: 'FileChanged', do: { run: 'true' } }, /watches only the files that its matcher names/],
  [{ at: 'Stop', when: { runs: ['ls'] }, do: { warn: 'Hm.' } }, /Stop has nothing for `runs` to look at/],
  [{ at: 'UserPromptSubmit', when: matches('promt'), do: { warn: 'Hm.' } }, /no field promt.*prompt/],
  [{ at: 'UserPromptSubmit', when: matches('prompt', '('), do: { warn: 'Hm.' } }, /Invalid regular expression/],
  [{ at: 'Stop', do: { run: 'fmt {file}' } }, /Stop names no file/],
  [{ at: 'Stop', do: { warn: 'Found {match}' } }, /needs a condition/],
  [{ at: 'Stop', do: { warn: 'One.', halt: 'Two.' } }, /exactly one action/],
  [{ at: 'Stop', when: matches('cwd'), do: { http: { url: 'http://127.0.0.1' } } }, /runs no script/],
  [
    [
      { at: 'Stop', do: { warn: 'One.' } },
      { at: 'Stop', do: { warn: 'Two.' } },
    ],
    /rule 2: an earlier rule/,
  ],
])('%j is refused with what works instead', (rules, message) => {
  expect(() => build(rules)).toThrow(message);
});

test('a purpose that the event cannot serve is refused', () => {
  const rule = { at: 'PostToolUse', do: { warn: 'Hm.' } };
  expect(() => build(rule, { purpose: 'enforce' })).toThrow(/PostToolUse cannot prevent anything/);
  expect(() => build(rule, { purpose: 'track', async: true })).toThrow(/does not work in the background/);
  expect(build(rule).registrations).toHaveLength(1);
});

test('a language refuses what it could only do in a weaker way', () => {
  const rule = { at: 'PreToolUse', when: { dangerous: 'never' }, do: { deny: '{match}' } };
  expect(() => build(rule, {}, 'bash')).toThrow(/cannot be written in bash.*Use --lang node/s);
});

test('one script serves several events, and every handler has a timeout', () => {
  const { files, registrations } = build([
    { at: 'SessionStart', do: { context: 'Hello.' } },
    { at: 'PreToolUse', when: { runs: ['nc'] }, do: { deny: 'No.' } },
  ]);
  expect(files.filter(({ role }) => role === 'script')).toHaveLength(1);
  expect(registrations).toMatchObject(
    ['SessionStart', 'PreToolUse'].map((event) => ({ event, group: { hooks: [{ timeout: expect.any(Number) }] } })),
  );
});
