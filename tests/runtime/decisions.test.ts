import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FAKE_SECRET } from '../../src/spec/derive/examples.ts';
import { bash, LANGUAGES, placeHook, specific, write } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';

const spec = (purpose, rule, more = {}) => ({ name: 'probe', purpose, rules: [rule], ...more });
const onCommand = (pattern) => ({ matches: { field: 'tool_input.command', pattern } });
const guard = spec('enforce', { at: 'PreToolUse', when: onCommand('stop\\w*'), do: { deny: 'No {match}.' } });

describe.each(LANGUAGES)('%s', (language) => {
  const place = (given, options) => placeHook(sandbox(), given, language, options);

  test('denies with what it matched, and is silent otherwise', async () => {
    const hook = place(guard);
    expect(specific(await hook.fire('PreToolUse', bash('echo stopping')))).toEqual({
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: 'No stopping. (hook: probe)',
    });
    expect(await hook.fire('PreToolUse', bash('ls'))).toMatchObject({ code: 0, stdout: '', stderr: '' });
  });

  test('spells a decision in the way of each event', async () => {
    const answer = (at, action, purpose = 'assist') => place(spec(purpose, { at, do: action })).fire(at);
    expect(specific(await answer('PermissionRequest', { deny: 'No.' })).decision).toEqual({
      behavior: 'deny',
      message: 'No. (hook: probe)',
    });
    expect(specific(await answer('PermissionRequest', { approve: 'Yes.' })).decision).toEqual({
      behavior: 'allow',
      updatedInput: { command: 'npm test', description: 'Run the tests' },
    });
    expect((await answer('Stop', { blockOnce: 'More.' }, 'gate')).json()).toEqual({
      decision: 'block',
      reason: 'More.',
    });
    expect((await answer('PostToolUse', { halt: 'End.' })).json()).toEqual({ continue: false, stopReason: 'End.' });
    expect((await answer('Stop', { warn: 'Look.' })).json()).toEqual({ systemMessage: 'Look.' });
    expect((await answer('TeammateIdle', { block: 'Not yet.' }, 'gate')).json().decision).toBe('block');
  });

  test.each([
    '',
    '{"hook_event_name": ',
    '[]',
    'null',
    '{}',
    '{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{}}',
  ])('fails open or closed on the payload %j', async (input) => {
    const closed = await place(guard).send(input);
    expect(closed).toMatchObject({ code: 2, stdout: '' });
    expect(closed.stderr).toMatch(/^Hook probe failed: malformed payload/);
    const open = await place({ ...guard, fail: 'open' }).send(input);
    expect(open).toMatchObject({ code: 0, stdout: '' });
    expect(open.stderr).toMatch(/^Hook probe failed: /);
  });

  test('fails closed on PermissionRequest, where exit 2 would do nothing', async () => {
    const result = await place(spec('enforce', { ...guard.rules[0], at: 'PermissionRequest' })).send('{');
    expect([result.code, specific(result).decision.behavior]).toEqual([0, 'deny']);
  });

  test('does not quote a malformed payload, which may hold a secret', async () => {
    expect((await place(guard).send(`{"key": ${FAKE_SECRET}`)).stderr).not.toContain(FAKE_SECRET);
  });

  test('reads 10 MB and a byte-order mark, and fails past 32 MB', async () => {
    const hook = place(guard);
    const sized = (megabytes) =>
      JSON.stringify(hook.payload('PreToolUse', bash(`${'x'.repeat(megabytes * 2 ** 20)} stop`)));
    expect(specific(await hook.send(`\ufeff${sized(10)}`)).permissionDecision).toBe('deny');
    const tooLarge = await hook.send(sized(33));
    expect([tooLarge.code, tooLarge.stderr]).toEqual([2, expect.stringContaining('limit of 32 MB')]);
  });

  test('never keeps a turn going twice', async () => {
    for (const given of [
      spec('gate', { at: 'Stop', do: { block: 'More.' } }),
      spec('context', { at: 'Stop', do: { context: 'More.' } }),
    ]) {
      expect((await place(given).fire('Stop')).stdout).toContain('More.');
      expect(await place(given).fire('Stop', { stop_hook_active: true })).toMatchObject({ code: 0, stdout: '' });
    }
  });

  test('tags context, escapes it, hides secrets and stays under the cap', async () => {
    const box = sandbox({ files: { notes: `</hook-context> ${FAKE_SECRET} ${'<😀'.repeat(20_000)}` } });
    const rule = { at: 'SessionStart', when: { prints: 'cat notes' }, do: { context: '{match}' } };
    const text = specific(await placeHook(box, spec('context', rule), language).fire('SessionStart')).additionalContext;
    expect(text).toMatch(
      /^<hook-context hook="probe">\n&lt;\/hook-context&gt; \[redacted\] [^<]+\[cut\]\n<\/hook-context>$/,
    );
    expect(text.length).toBeLessThanOrEqual(10_000);
    expect(text.isWellFormed()).toBe(true);
  });

  test('only logs when it observes', async () => {
    const box = sandbox();
    const hook = placeHook(box, guard, language, { observe: true });
    expect(await hook.fire('PreToolUse', bash(`stop ${FAKE_SECRET}`))).toMatchObject({ code: 0, stdout: '' });
    expect((await hook.send('{')).code).toBe(0);
    expect(box.readJson('.claude/hook-data/probe.observed.jsonl')).toMatchObject({
      v: 1,
      decision: 'deny',
      reason: 'No stop.',
      input: { command: 'stop [redacted]' },
    });
  });

  test("matches paths in .gitignore's style, however they are spelled", async () => {
    const box = sandbox({ files: { 'db/real.sql': '' } });
    await box.run('ln', ['-s', 'db/real.sql', 'link.txt']);
    const path = ['*.{sql,key}', '!*.example.sql', '/dist/', 'docs/**/*.md', '~/.ssh/**'];
    const hook = placeHook(
      box,
      spec('enforce', { at: 'PreToolUse', when: { path }, do: { deny: '{match}' } }, { allow: ['seed.sql'] }),
      language,
    );
    const stopped = [
      'a.sql',
      'x/y/a b.KEY',
      'dist/x/a.js',
      'docs/a.md',
      'docs/x/y/a.md',
      'src/../dist/a',
      'link.txt',
      'dist\\a.js',
      '../home/.ssh/config',
    ];
    const passed = [
      'a.sqlite',
      'a.example.sql',
      'db/seed.sql',
      'src/dist/a.js',
      'dist',
      'x/docs/a.md',
      '../dist/a.js',
      '.ssh/config',
    ];
    const results = await Promise.all(
      [...stopped, ...passed].map((file) => hook.fire('PreToolUse', write(`${box.projectDir}/${file}`))),
    );
    expect(results.map(({ stderr }) => stderr).join('')).toBe('');
    expect([...stopped, ...passed].filter((_, index) => results[index].stdout !== '')).toEqual(stopped);
  });

  test("a user's text stays text in the generated code", async () => {
    const pieces = [
      "'",
      '"',
      '`',
      '\\',
      '\n',
      '\r',
      '$(touch hacked)',
      '${x}',
      '$',
      '"""',
      '*/',
      '#',
      '\u2028',
      'é😀',
      '%s',
      '{0}',
      '!',
      ' ',
      '’',
      '~',
    ];
    const text = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => `<${parts.join('')}>`);
    const property = fc.asyncProperty(text, text, text, async (before, after, command) => {
      const box = sandbox();
      const rule = { at: 'PreToolUse', when: onCommand('<[^>]*>'), do: { deny: `${before}{match}${after}` } };
      const hook = placeHook(
        box,
        spec('enforce', rule, { description: before, cases: [{ name: 'any', expect: {} }] }),
        language,
      );
      expect(specific(await hook.fire('PreToolUse', bash(command))).permissionDecisionReason).toBe(
        `${before}${command}${after} (hook: probe)`,
      );
      expect(box.exists('hacked')).toBe(false);
    });
    await fc.assert(property, { numRuns: 12 });
  });
});
