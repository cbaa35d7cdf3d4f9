import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { simulate } from '../../../src/engines/simulator/simulate.ts';
import { sandbox } from '../../support/sandbox.ts';
import { command, fire, hooksOn, SETTINGS, says, specific } from './fire.ts';

const BLOCK = 'echo No. >&2; exit 2';

describe('selecting', () => {
  test('runs the hooks of every scope, and names the file of each', async () => {
    const saying = (text) => hooksOn('SessionStart', [command(`echo ${text}`)]);
    const box = sandbox({
      files: {
        [SETTINGS]: saying('project'),
        '.claude/settings.local.json': saying('local'),
        'plugin/hooks/hooks.json': saying('plugin'),
        'managed/managed-settings.json': saying('managed'),
      },
      home: { [SETTINGS]: saying('user') },
    });
    const site = { ...box.site, pluginDirs: [box.path('plugin')], managedDir: box.path('managed') };
    const { claudeReads, handlers } = await simulate({ event: 'SessionStart', fields: {} }, site);
    expect(claudeReads.sort()).toEqual(['local', 'managed', 'plugin', 'project', 'user']);
    expect(handlers.find(({ handler }) => handler === 'echo user').source).toBe(join(box.homeDir, SETTINGS));
  });

  test.each([
    ['a matcher that matches', {}, { matcher: 'Edit|Bash' }, true, /matcher "Edit\|Bash" matches Bash/],
    ['a matcher that does not', {}, { matcher: 'Edit' }, false, /matcher "Edit" does not match Bash/],
    ['an if that matches', { if: 'Bash(npm *)' }, {}, true, /if "Bash\(npm \*\)" matches/],
    ['an if that does not', { if: 'Bash(git *)' }, {}, false, /if "Bash\(git \*\)" does not match/],
    ['an unclear command', { if: 'Bash(git *)' }, { fields: { tool_input: { command: '$X' } } }, true, /cannot tell/],
    ['disableAllHooks', {}, { settings: { disableAllHooks: true } }, false, /switched off: disableAllHooks/],
  ])('says why, with %s', async (_, fields, options, ran, why) => {
    const { verdict, handlers, problems } = await fire(command(BLOCK, fields), options);
    expect(handlers).toMatchObject([{ ran, why: expect.stringMatching(why) }]);
    expect(verdict).toBe(ran ? 'block' : 'none');
    expect(problems).toBe('');
  });

  test('runs a repeated handler once, and says where', async () => {
    const home = { [SETTINGS]: hooksOn('PreToolUse', [command('echo x >> fired')], 'Bash') };
    const { box, handlers } = await fire('echo x >> fired', { home });
    expect(box.read('fired')).toBe('x\n');
    expect(handlers.find(({ ran }) => !ran).why).toContain(box.path(SETTINGS));
  });

  test('skips a file that Claude Code skips, says so, and runs the rest', async () => {
    const home = { [SETTINGS]: hooksOn('PreToolUse', [command('echo User. >&2; exit 2')]) };
    const { claudeReads, notes } = await fire(BLOCK, { settings: { cleanupPeriodDays: 'soon' }, home });
    expect(claudeReads).toEqual(['User.']);
    expect(notes.join()).toMatch(/Skipped .*settings\.json:\d+, as Claude Code does: .*cleanupPeriodDays/);
  });

  test('names a misspelt event, whose hooks appear nowhere else', async () => {
    const { handlers, notes } = await fire([], { settings: hooksOn('preToolUse', [command(BLOCK)]) });
    expect(handlers).toEqual([]);
    expect(notes.join()).toMatch(/Skipped the entry at .*preToolUse/);
  });

  test("runs a plugin's CwdChanged hook only beside one in a settings file", async () => {
    const firing = async (settings) => {
      const box = sandbox({ files: { 'p/hooks/hooks.json': hooksOn('CwdChanged', [command('true')]), ...settings } });
      const site = { ...box.site, pluginDirs: [box.path('p')] };
      return (await simulate({ event: 'CwdChanged', fields: {} }, site)).handlers.at(-1);
    };
    expect(await firing({})).toMatchObject({ ran: false, problems: [expect.stringContaining('settings file')] });
    expect(await firing({ [SETTINGS]: hooksOn('CwdChanged', [command(':')]) })).toMatchObject({ ran: true });
  });

  test('says when no matcher makes Claude Code watch the changed file', async () => {
    const notes = async (matcher) => (await fire('true', { event: 'FileChanged', matcher })).notes.join();
    expect(await notes('.*envrc')).toMatch(/names \.envrc.*watchPaths/);
    expect(await notes('.env|.envrc')).toBe('');
  });

  test("warns that a project agent's hooks need trust", async () => {
    const agent = `---\nname: careful\ndescription: x\nhooks: ${JSON.stringify(hooksOn('PreToolUse', [command(BLOCK)]).hooks)}\n---\n`;
    const options = { files: { '.claude/agents/careful.md': agent }, fields: { agent_type: 'careful' } };
    const { verdict, notes } = await fire([], options);
    expect(verdict).toBe('block');
    expect(notes.join()).toContain('trusted');
  });
});

describe('launching', () => {
  test("gives the payload on stdin, Claude's folder, and the settings' variables", async () => {
    const line = 'cat > "$CLAUDE_PROJECT_DIR/payload"; echo "$PWD $FLAG $CLAUDE_PLUGIN_ROOT"';
    const options = {
      event: 'UserPromptSubmit',
      cwd: 'sub',
      files: { 'sub/x': '' },
      settings: { env: { FLAG: 'on' } },
    };
    const { box, claudeReads } = await fire(line, { ...options, fields: { prompt: 'Héllo "you"' } });
    expect(claudeReads).toEqual([`${box.path('sub')} on`]);
    expect(box.readJson('payload')).toMatchObject({ hook_event_name: 'UserPromptSubmit', prompt: 'Héllo "you"' });
  });

  test('keeps what a hook writes to CLAUDE_ENV_FILE', async () => {
    const { envFile } = await fire('echo "export A=1" >> "$CLAUDE_ENV_FILE"', { event: 'SessionStart' });
    expect(envFile).toBe('export A=1\n');
  });

  test('starts all hooks together', async () => {
    const waitsFor = (own, other) => `touch ${own}; until [ -e ${other} ]; do sleep 0.05; done`;
    const { handlers } = await fire([waitsFor('a', 'b'), waitsFor('b', 'a')]);
    expect(handlers.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
  });

  test('passes a 10 MB payload whole, also to a hook that does not read it', async () => {
    const fields = { tool_name: 'Write', tool_input: { file_path: 'a', content: 'x'.repeat(10_000_000) } };
    const { box, verdict } = await fire(['cat > payload', BLOCK], { fields });
    expect(verdict).toBe('block');
    expect(box.readJson('payload').tool_input.content).toHaveLength(10_000_000);
  });

  const isAlive = (pid) => {
    try {
      return !execFileSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).includes('Z');
    } catch (error) {
      if (error.status === 1) return false;
      throw error;
    }
  };

  test.each([
    ['hangs', 'wait', 2, /timed out/],
    ['floods', 'yes', 100, /Hookwright ended it and has no verdict/],
  ])('ends a hook that %s, with its children', async (_, ending, timeout, problem) => {
    const { box, handlers, problems } = await fire(command(`sleep 300 & echo $! > child; ${ending}`, { timeout }));
    expect(handlers[0].failed).toBe(true);
    expect(problems).toMatch(problem);
    await expect.poll(() => isAlive(box.read('child').trim()), { timeout: 20_000 }).toBe(false);
  });
});

describe('who reads what', () => {
  test.each([
    ['PreToolUse', BLOCK, { verdict: 'block', claudeReads: ['No.'], userSees: [] }],
    ['UserPromptSubmit', BLOCK, { verdict: 'block', claudeReads: [], userSees: ['No.'] }],
    ['PostToolUse', BLOCK, { verdict: 'none', claudeReads: ['No.'], userSees: [] }],
    ['SessionStart', BLOCK, { verdict: 'none', claudeReads: [], userSees: ['No.'] }],
    ['PreToolUse', says({ systemMessage: 'Hi' }), { verdict: 'none', claudeReads: [], userSees: ['Hi'] }],
    ['Stop', says({ continue: false, stopReason: 'Bye' }), { halted: true, claudeReads: [], userSees: ['Bye'] }],
    [
      'PreToolUse',
      says(specific({ permissionDecision: 'ask', permissionDecisionReason: 'Sure?' })),
      { verdict: 'ask', claudeReads: ['Sure?'], userSees: ['Sure?'] },
    ],
  ])('%s: %s', async (event, line, outcome) => {
    expect(await fire(line, { event })).toMatchObject(outcome);
  });

  test('the output of an automatic compaction stays out of the conversation', async () => {
    const outcome = await fire(BLOCK, { event: 'PreCompact', fields: { trigger: 'auto' } });
    expect(outcome).toMatchObject({ verdict: 'block', claudeReads: [], userSees: ['No.'] });
  });
});
