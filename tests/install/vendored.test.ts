import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { NO_HOST, sandbox } from '../support/sandbox.ts';
import { edit, installer } from './support.ts';

const GUARDS = ['protect-files', 'git-safety', 'no-pipe-to-shell'];
const call = (box, command) =>
  JSON.stringify({ hook_event_name: 'PreToolUse', cwd: box.projectDir, tool_name: 'Bash', tool_input: { command } });
const lines = (box, ...args) => execFileSync('git', args, { cwd: box.projectDir, encoding: 'utf8' }).trim().split('\n');

test.each(['node', 'python'])(
  'three guards in %s leave at most 500 lines to review, and go without a trace',
  async (language) => {
    const box = sandbox({ git: true });
    for (const recipe of GUARDS) installer(box).add({ recipe, language });
    const [program, ending] = language === 'node' ? ['node', 'cjs'] : ['python3', 'py'];
    const fired = await box.run(program, [`.claude/hooks/git-safety.${ending}`], {
      input: call(box, 'git push --force'),
    });
    expect(fired.stdout).toMatch(/"(deny|ask)"/);
    const reviewed = lines(
      box,
      'check-attr',
      'linguist-generated',
      ...lines(box, 'ls-files', '--others', '--exclude-standard'),
    )
      .filter((line) => !line.endsWith(': set'))
      .map((line) => line.split(':')[0]);
    expect(reviewed).toContain(`.claude/hooks/git-safety.${ending}`);
    expect(
      reviewed
        .map((file) => box.read(file))
        .join('')
        .split('\n').length,
    ).toBeLessThanOrEqual(500);
    for (const name of GUARDS) await box.hookwright(['remove', name, '--yes'], { env: NO_HOST });
    expect(readdirSync(box.projectDir)).toEqual(['.git']);
  },
);

test.each([
  [
    'node',
    'node',
    'cjs',
    'file-guards.cjs',
    (text) =>
      `${text}\nconsole.error(require('./hookwright/shell.cjs').reads({ tool_name: 'Read', tool_input: {} }, { cwd: '/', projectDir: '/', homeDir: '/' }, [], []));`,
  ],
  ['python', 'python3', 'py', 'guards/files.py', (text) => text.replace(', run_hook', ', run_hook, reads')],
])(
  'a name that an edit adds in %s asks for `update`, which brings its file',
  async (language, program, ending, file, change) => {
    const box = sandbox();
    installer(box).add({ recipe: 'no-pipe-to-shell', language });
    expect(existsSync(box.path(`.claude/hooks/hookwright/${file}`))).toBe(false);
    edit(box, `.claude/hooks/no-pipe-to-shell.${ending}`, change);
    const fire = () => box.run(program, [`.claude/hooks/no-pipe-to-shell.${ending}`], { input: call(box, 'ls') });
    const before = await fire();
    expect([before.code > 0, before.stderr]).toEqual([true, expect.stringContaining('hookwright update')]);
    await box.hookwright(['update', '--yes', '--no-host'], { env: NO_HOST });
    expect((await fire()).code).toBe(0);
  },
);
