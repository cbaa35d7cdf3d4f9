import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bash, placeHook } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';

describe.each(['node', 'python'])('checkpoint in %s', (language) => {
  function hooked(box, checkpoint = {}) {
    const hook = placeHook(
      box,
      { name: 'keep', purpose: 'track', rules: [{ at: 'PreToolUse', do: { checkpoint } }] },
      language,
    );
    box.write({ '.git/info/exclude': '.claude\nignored\n' });
    const refs = () => box.git('for-each-ref', '--format=%(refname)', 'refs/hookwright').split('\n').filter(Boolean);
    const files = () => box.git('ls-tree', '-rz', '--name-only', refs().at(-1)).split('\0').filter(Boolean);
    return { refs, files, fire: (fields) => hook.fire('PreToolUse', { ...bash('true'), ...fields }) };
  }

  test('keeps the work, leaves out secrets and large or ignored files, and touches nothing', async () => {
    const box = sandbox({ git: true, files: { edited: '1', gone: '1', swapped: '1' } });
    const { refs, files, fire } = hooked(box, { maxMegabytes: 0.001 });
    await fire();
    expect(refs()).toEqual([]);
    for (const name of ['gone', 'swapped']) rmSync(box.path(name));
    box.write({
      edited: '2',
      'swapped/in': '',
      '-é *\n': 'x',
      'secrets.ts': 'x',
      '.env': 'x',
      '.env.example': 'x',
      large: 'x'.repeat(2000),
      ignored: 'x',
    });
    box.git('add', '.env', 'edited');
    box.git('init', '-q', 'inner');
    box.git('config', 'commit.gpgSign', 'true');
    box.git('config', 'user.useConfigOnly', 'true');
    const state = () => ['.git/index', '.git/HEAD', '.git/refs/heads/main'].map(box.read);
    const before = state();
    expect((await fire()).json().systemMessage).toContain('leave out .env, large:');
    expect(files()).toEqual(['-é *\n', '.env.example', 'edited', 'secrets.ts', 'swapped/in']);
    expect(box.git('show', `${refs()[0]}:edited`)).toBe('2');
    expect(state()).toEqual(before);
    const first = refs();
    expect(await fire()).toMatchObject({ stdout: '', stderr: '' });
    expect(refs()).toEqual(first);
  });

  test('works before the first commit, at once from several hooks, and keeps only the newest', async () => {
    const box = sandbox({ files: { a: '1' } });
    box.git('init', '-q');
    const { refs, fire } = hooked(box, { keep: 2 });
    for (const result of await Promise.all([fire(), fire(), fire()]))
      expect(result).toMatchObject({ stdout: '', stderr: '' });
    for (const a of ['2', '3']) {
      box.write({ a });
      await fire();
    }
    expect(refs().map((ref) => box.git('show', `${ref}:a`))).toEqual(['2', '3']);
  });

  test('keeps the worktree that Claude is in, within the total size', async () => {
    const box = sandbox({ git: true });
    const { files, fire } = hooked(box, { maxMegabytes: 0.001 });
    box.git('worktree', 'add', '-q', '../tree');
    const packages = Array.from({ length: 20 }, (_, at) => [`../tree/packages/a/${at}`, 'x'.repeat(1000)]);
    box.write({ ...Object.fromEntries(packages), '../tree/work': 'x'.repeat(1000) });
    await fire({ cwd: box.path('../tree') });
    expect(files()).toHaveLength(10);
    expect(files()).toContain('work');
  });
});
