import { readdirSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { resolveRecipe } from '../../src/recipes/resolve.ts';
import { ANY_REPOSITORY } from '../../src/repository/read-repository.ts';
import { FAKE_SECRET } from '../../src/spec/derive/examples.ts';
import { bash, LANGUAGES, placeHook, specific, write } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';

const recipe = (name, options = {}) =>
  resolveRecipe(
    name,
    Object.fromEntries(Object.entries(options).map(([key, value]) => [key, [value].flat()])),
    ANY_REPOSITORY,
  ).spec;
const RECORDER = '#!/bin/sh\nprintf \'%s\\0\' "$@" > "$CLAUDE_PROJECT_DIR/arguments"\n';
const recorded = (box) => box.read('arguments').split('\0').slice(0, -1);
const hostile = fc
  .array(
    fc.constantFrom("'", '"', '`touch hacked`', '$(touch hacked)', ';', ' ', '-rf', '*', '$HOME', 'é', '&', '%s'),
    { minLength: 1, maxLength: 6 },
  )
  .map((parts) => `${parts.join('')}x`);

describe.each(LANGUAGES)('%s', (language) => {
  test("a file's name stays one argument, and cannot pass for an option", async () => {
    const box = sandbox({ files: { 'node_modules/.bin/tidy': RECORDER } });
    const hook = placeHook(box, recipe('format-on-edit', { command: 'tidy --write' }), language);
    const property = fc.asyncProperty(hostile, async (name) => {
      box.write({ [name]: '' });
      expect(await hook.fire('PostToolUse', write(box.path(name)))).toMatchObject({ code: 0, stdout: '', stderr: '' });
      expect(recorded(box)).toEqual(['--write', box.path(name)]);
    });
    await fc.assert(property, { numRuns: 8, examples: [['-rf'], ['a b.ts'], ['two\nlines.ts']] });
    expect(box.exists('hacked')).toBe(false);
  });

  test('a file outside the project is not formatted', async () => {
    const box = sandbox({ files: { 'node_modules/.bin/tidy': RECORDER }, home: { 'a.txt': '' } });
    await placeHook(box, recipe('format-on-edit', { command: 'tidy' }), language).fire(
      'PostToolUse',
      write(`${box.homeDir}/a.txt`),
    );
    expect(box.exists('arguments')).toBe(false);
  });

  test('a command runs in the worktree that Claude has entered', async () => {
    const box = sandbox({ files: { 'src/a.txt': '' }, git: true });
    box.git('worktree', 'add', '--quiet', '.claude/worktrees/task');
    const hook = placeHook(box, recipe('run-command', { event: 'Stop', command: 'touch here' }), language);
    await hook.fire('Stop', { cwd: box.path('.claude/worktrees/task/src') });
    expect([box.exists('.claude/worktrees/task/here'), box.exists('here')]).toEqual([true, false]);
  });

  test("a missing program is the hook's own error, not a finding", async () => {
    const box = sandbox({ files: { 'a.txt': '' } });
    const result = await placeHook(box, recipe('lint-on-edit', { command: 'no-such-linter' }), language).fire(
      'PostToolUse',
      write(box.path('a.txt')),
    );
    expect(result.code).toBe(0);
    expect(result.stdout).not.toContain('"block"');
    expect(result.stderr).toMatch(/^Hook lint-on-edit failed: .*missing.*no-such-linter/);
  });

  test('a command that hangs is ended with its children', async () => {
    const box = sandbox();
    const spec = recipe('run-command', { event: 'Stop', command: 'sleep 600 & echo $! > pid; wait', timeout: '4' });
    expect((await placeHook(box, spec, language).fire('Stop')).stderr).toContain('did not finish in 2 s');
    const state = async () => (await box.run('ps', ['-o', 'stat=', '-p', box.read('pid').trim()])).stdout;
    await vi.waitFor(async () => expect(await state()).toMatch(/^\s*(Z|$)/), 20_000);
  });

  test("a linter's findings reach Claude without colours or secrets", async () => {
    const lint = `#!/bin/sh\nseq 100\nprintf '\\033[31mbad\\033[0m ${FAKE_SECRET}'\nexit 1\n`;
    const box = sandbox({ files: { 'a.txt': '', '.venv/bin/lint': lint } });
    const hook = placeHook(box, recipe('lint-on-edit', { command: 'lint' }), language);
    const { reason } = (await hook.fire('PostToolUse', write(box.path('a.txt')))).json();
    expect(reason).toMatch(/\n99\n100\nbad \[redacted\]$/);
    expect(reason).not.toContain('\n50\n');
  });

  test('session-context gives the branch, ahead and behind, and the changed files', async () => {
    const box = sandbox({ files: { '.gitignore': '.claude\n' }, git: true });
    box.git('checkout', '--quiet', '--track', '-b', 'topic', 'main');
    box.git('commit', '--quiet', '--allow-empty', '--message=More');
    box.write({ 'café.txt': '' });
    const answer = await placeHook(box, recipe('session-context'), language).fire('SessionStart');
    expect(specific(answer).additionalContext).toContain(
      'Branch: topic\nUpstream: main (1 ahead, 0 behind)\nChanged files: 1\n?? café.txt',
    );
    const outside = await placeHook(sandbox(), recipe('session-context'), language).fire('SessionStart');
    expect(outside).toMatchObject({ code: 0, stdout: '', stderr: '' });
  });

  test("a variable's value reaches the shell as it was given", async () => {
    const property = fc.asyncProperty(hostile, async (value) => {
      const box = sandbox({ files: { '.venv/bin/python': '' } });
      const hook = placeHook(box, recipe('session-env', { variables: `GIVEN=${value}\nmore` }), language);
      await hook.fire('SessionStart', {}, { CLAUDE_ENV_FILE: box.path('env') });
      const { stdout } = await box.run('sh', ['-c', '. ./env; printf "%s|%s" "$GIVEN" "$PATH"']);
      expect(stdout).toBe(`${value}\nmore|${box.path('.venv/bin')}:${box.env.PATH}`);
    });
    await fc.assert(property, { numRuns: 4 });
  });

  test("a notification's text stays text, on the desktop and in the terminal", async () => {
    const box = sandbox({ files: { 'bin/notify-send': RECORDER } });
    const env = { PATH: `${box.path('bin')}:${box.env.PATH}` };
    const property = fc.asyncProperty(hostile, async (message) => {
      await placeHook(box, recipe('notify'), language).fire('Notification', { message }, env);
      expect(recorded(box)).toEqual(['--', 'Claude Code in my project', message]);
    });
    await fc.assert(property, { numRuns: 4 });
    const hook = placeHook(box, recipe('notify', { method: 'terminal' }), language);
    const { terminalSequence } = (await hook.fire('Notification', { message: `a\x07b\x1b ${FAKE_SECRET}` })).json();
    expect(terminalSequence).toMatch(/^.\]9;Claude Code in my project: a b +\[redacted\]..$/);
  });

  test('the audit log takes parallel fires, and keeps secrets and contents out', async () => {
    const box = sandbox();
    const hook = placeHook(box, recipe('audit-log'), language);
    const commands = Array.from({ length: 12 }, (_, index) => `echo ${index} "\n$(x)`);
    await Promise.all([
      ...commands.map((command) => hook.fire('PostToolUse', bash(command))),
      hook.fire('PostToolUse', write('a.txt', 'hidden words')),
      hook.fire('PostToolUse', bash('cat > a.txt <<EOF\nhidden words\nEOF')),
      hook.fire('PostToolUseFailure', {
        ...bash('DB_PASSWORD=hidden psql --password hidden'),
        error: 'Exit code 1\nhidden words',
      }),
    ]);
    const log = box.read('.claude/hook-data/audit-log.jsonl');
    const lines = log
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines).toHaveLength(15);
    expect(lines.map(({ input }) => input.command)).toEqual(expect.arrayContaining(commands));
    expect(lines).toContainEqual(
      expect.objectContaining({ v: 1, event: 'PostToolUseFailure', tool: 'Bash', error: 'Exit code 1' }),
    );
    expect(log).not.toContain('hidden');
  });

  test('a full audit log is set aside, and only one is kept', async () => {
    const full = '{}\n'.repeat(1000);
    const box = sandbox({
      files: { '.claude/hook-data/audit-log.jsonl': full, '.claude/hook-data/audit-log.jsonl.1': 'older' },
    });
    await placeHook(box, recipe('audit-log', { maxMegabytes: '0.001' }), language).fire('PostToolUse');
    expect(readdirSync(box.path('.claude/hook-data')).sort()).toEqual([
      '.gitignore',
      'audit-log.jsonl',
      'audit-log.jsonl.1',
    ]);
    expect(box.read('.claude/hook-data/audit-log.jsonl.1')).toBe(full);
    expect(statSync(box.path('.claude/hook-data/audit-log.jsonl')).size).toBeLessThan(1000);
  });

  test('block-secrets stops a key that a command writes, and not one that it only uses', async () => {
    const hook = placeHook(sandbox(), recipe('block-secrets', { allow: 'fixtures/**' }), language);
    const writing = [
      'echo KEY >> a.txt',
      "printf 'a=1\\nb=%s\\n' KEY | tee -a a.txt",
      "cat > a.txt <<'E'\nkey = KEY\nE",
      "sed -i 's/^key=.*/key=KEY/' a.txt",
      'k=KEY; echo "$k" > a.txt',
    ];
    const using = [
      'grep -r KEY . 2>/dev/null',
      'curl -H "X-Key: KEY" localhost > a.json',
      'echo KEY | wc -c',
      'echo a > a.txt',
    ];
    if (language !== 'bash')
      using.push("sed -i 's/KEY/gone/' a.txt", 'echo KEY > fixtures/a.txt', 'K=KEY make; echo a > a.txt');
    const stopped = [];
    for (const line of [...writing, ...using]) {
      const call = { tool_name: 'Bash', tool_input: { command: line.replace('KEY', FAKE_SECRET) } };
      if ((await hook.fire('PreToolUse', call)).stdout.includes('AWS access key')) stopped.push(line);
    }
    expect(stopped).toEqual(writing);
  });

  test('block-secrets knows keys by their shape, and spares their harmless twins', async () => {
    const box = sandbox();
    const hook = placeHook(box, recipe('block-secrets', { allow: 'fixtures/**' }), language);
    const body = (length) => 'aB3dE6gH9'.repeat(12).slice(0, length);
    const stops = async (fields) => (await hook.fire('PreToolUse', fields)).stdout !== '';
    const keys = [
      `ghp_${body(36)}`,
      `sk_live_${body(24)}`,
      `AIza${body(35)}`,
      `sk-ant-api03-${body(80)}`,
      `postgres://app:${body(12)}@db.corp.net/x`,
      `-----BEGIN RSA ${'PRIVATE'} KEY-----\n${body(64)}`,
    ];
    const twins = [
      `${'AKIA'}IOSFODNN7EXAMPLE`,
      'token = os.environ["TOKEN"]',
      `sha512-${body(86)}==`,
      'postgres://app:password@localhost/x',
    ];
    const results = await Promise.all(
      [...keys, ...twins].map((text) => stops(write(box.path('a.txt'), `é = "${text}"`))),
    );
    expect([...keys, ...twins].filter((_, index) => results[index])).toEqual(keys);
    expect(await stops(write(box.path('fixtures/a.txt'), FAKE_SECRET))).toBe(false);
    const moved = { file_path: box.path('a.txt'), old_string: `a ${FAKE_SECRET}`, new_string: `b ${FAKE_SECRET}` };
    expect(await stops({ tool_name: 'Edit', tool_input: moved })).toBe(false);
  });
});
