import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { session } from '../in-process/support.ts';
import { installer } from '../install/support.ts';
import { LANGUAGES, placeHook } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';
import { lacks, toolPath } from '../support/tools.ts';

const gate = (fails, timeout = 60) => ({
  name: 'gate',
  purpose: 'gate',
  timeout,
  rules: [{ at: 'Stop', when: { fails }, do: { blockOnce: '{match}' } }],
});
const gitVersion = execFileSync(toolPath('git'), ['--version'], { encoding: 'utf8' });
const hasReftable = !/ 2\.([1-3]\d|4[0-4])\./.test(gitVersion) || process.env.HOOKWRIGHT_TEST_TOOLS === 'required';
const reasonOf = ({ stdout }) => (stdout ? JSON.parse(stdout).reason : undefined);

describe.each(LANGUAGES)('a gate in %s', (language) => {
  const stop = async (command, files = {}, timeout = undefined) =>
    reasonOf(await placeHook(sandbox({ files }), gate({ command }, timeout), language).fire('Stop'));

  test.each([
    ['echo started; sleep 60', /started\nIt did not finish in 1 s/, 2],
    ['no-such-runner', /no-such-runner.*could not run/s],
    ['kill -KILL $$', /ended by/],
    ['head -c 17000000 /dev/zero | tr "\\0" "\\n"', /printed more than/],
  ])('sends Claude back after `%s`', async (command, reason, timeout = undefined) => {
    expect(await stop(command, {}, timeout)).toMatch(reason);
  });

  test('lets a project without tests be, unless something else failed or was left out', async () => {
    const placeholder = { 'package.json': { scripts: { test: 'echo "Error: no test specified" && exit 1' } } };
    expect(await stop('npm test', placeholder)).toBeUndefined();
    expect(await stop('npm test', { 'package.json': {} })).toBeUndefined();
    expect(await stop('npm test && false', placeholder)).toContain('no test specified');
    const saying = (said) => stop('cat said; exit 5', { said });
    expect(await saying('no tests ran in 0.01s')).toBeUndefined();
    expect(await saying('2 failed\nno tests ran in 0.01s')).toContain('2 failed');
    expect(await stop(`'${toolPath('vitest')}' run`)).toBeUndefined();
  });

  test.skipIf(lacks('pytest'))("tells pytest's empty suite from a wrong path or a broken test file", async () => {
    const pytest = `'${toolPath('pytest')}' -q`;
    expect(await stop(pytest)).toBeUndefined();
    expect(await stop(`${pytest} tset`)).toContain('tset');
    expect(await stop(pytest, { 'test_a.py': 'import nowhere' })).toContain('nowhere');
  });
});

describe.each(['node', 'python'])('a red check in %s', (language) => {
  /** `turn` does a shell line as Claude's work, and says whether the gate then blocks. */
  function project(box) {
    const hook = placeHook(box, gate({ command: 'false', skipUnchanged: true }), language);
    const log = (type, content) =>
      appendFileSync(
        box.path('../transcript.jsonl'),
        `${JSON.stringify({ type, timestamp: new Date().toISOString(), message: { content } })}\n`,
      );
    const sh = async (line) => {
      const commit = 'commit() { git -c user.name=T -c user.email=t@example.com commit -qam x; }';
      expect(await box.run('sh', ['-ec', `${commit}; ${line}`])).toMatchObject({ code: 0 });
    };
    const prompt = async () => {
      await pause(20);
      log('user', 'go');
      await pause(20);
    };
    const turn = async (line, fields = {}) => {
      await prompt();
      log('assistant', [{ type: 'tool_use', input: { command: line } }]);
      await sh(line);
      log('assistant', 'done');
      const result = await hook.fire('Stop', fields);
      expect(result.stderr).toBe('');
      return reasonOf(result) !== undefined;
    };
    return { turn, sh, prompt, log };
  }
  const files = { 'src/a.txt': '1', 'src/b.txt': '1', 'src/c.txt': '1', '.gitignore': '__pycache__\n' };

  test.each([true, false])('blocks only the turns that changed something (git: %s)', async (git) => {
    const { turn, sh } = project(sandbox({ files, git }));
    await sh('printf 2 > src/a.txt; touch src/new.txt');
    expect(await turn('mkdir src/__pycache__')).toBe(false);
    expect(await turn('cp -p src/a.txt ../old; printf 3 > src/a.txt; touch -r ../old src/a.txt')).toBe(true);
    expect(await turn('touch src/scratch; rm src/scratch')).toBe(false);
    expect(await turn('rm src/new.txt; touch src/__pycache__/x')).toBe(true);
    await sh('printf 4 > src/a.txt');
    expect(await turn('true')).toBe(false);
  });

  test.each([
    'git checkout -q src/a.txt',
    'rm src/new.txt',
    'rm src/new.txt; mkdir src/__pycache__',
    'git rm -q src/b.txt; commit; mkdir src/__pycache__',
  ])('sees `%s` in a first turn', async (line) => {
    const { turn, sh } = project(sandbox({ files, git: true }));
    await sh('printf 2 > src/a.txt; touch src/new.txt');
    expect(await turn(line)).toBe(true);
  });

  test.each([
    ['echo 2 > src/b.txt && git -c user.name=T -c user.email=t@example.com commit -qam x', true],
    ['cat src/a.txt', false],
  ])('judges `%s` in a real session that keeps no transcript', async (command, blocks) => {
    const box = sandbox({ files, git: true });
    box.write({ 'src/a.txt': '2' });
    installer(box, 'user').add({ recipe: 'test-gate', language, options: { command: ['echo RED-CHECK; false'] } });
    const run = await session(box, [command], { args: ['--allowedTools', 'Bash', '--no-session-persistence'] });
    expect(run.modelSaw('RED-CHECK')).toBe(blocks);
  });

  test('sees each edit in a dirty submodule, and in a worktree', async () => {
    const box = sandbox({ files, git: true });
    box.git('-c', 'protocol.file.allow=always', 'submodule', 'add', sandbox({ files, git: true }).projectDir, 'lib');
    box.git('worktree', 'add', '--quiet', '.claude/worktrees/task');
    const { turn } = project(box);
    expect(await turn('printf 2 > lib/src/a.txt')).toBe(true);
    expect(await turn('printf 3 > lib/src/a.txt')).toBe(true);
    expect(await turn('true')).toBe(false);
    const cwd = box.path('.claude/worktrees/task');
    expect(await turn('true', { cwd })).toBe(false);
    expect(await turn(`cd '${cwd}'; printf 2 > src/a.txt; commit`, { cwd })).toBe(true);
  });

  test('sees the edits of an interrupted turn', async () => {
    const { turn, sh, prompt, log } = project(sandbox({ files, git: true }));
    await prompt();
    log('assistant', [{ type: 'tool_use' }]);
    await sh('printf 2 > src/a.txt');
    log('user', '[Request interrupted by user]');
    expect(await turn('true')).toBe(true);
  });

  test.skipIf(!hasReftable)('sees a commit in a reftable repository', async () => {
    const box = sandbox({ files });
    box.env.PATH = dirname(toolPath('git')) + delimiter + box.env.PATH;
    const { turn, sh } = project(box);
    await sh('git init -q --ref-format=reftable; git add -A; commit');
    expect(readFileSync(box.path('.git/config'), 'utf8')).toContain('reftable');
    expect(await turn('true')).toBe(false);
    expect(await turn('printf 2 > src/a.txt; commit')).toBe(true);
    expect(await turn('git rm -q src/b.txt; commit')).toBe(true);
  });
});
