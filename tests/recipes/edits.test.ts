import { mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { resolveRecipe } from '../../src/recipes/resolve.ts';
import { ANY_REPOSITORY } from '../../src/repository/read-repository.ts';
import { bash, placeHook, write } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';

const edit = (file_path, old_string, new_string, more) => ({
  tool_name: 'Edit',
  tool_input: { file_path, old_string, new_string, ...more },
});
const cell = (new_source, more) => ({
  tool_name: 'NotebookEdit',
  tool_input: { notebook_path: 'a.ipynb', cell_id: 'c', new_source, ...more },
});
const mcp = (name, tool_input = {}) => ({ tool_name: `mcp__update-server__${name}`, tool_input });

/** The calls that the recipe judges wrongly. */
async function misjudged(box, recipe, language, { stopped, passed, options = {} }) {
  const hook = placeHook(box, resolveRecipe(recipe, options, ANY_REPOSITORY).spec, language);
  const wrong = [];
  for (const call of [...stopped, ...passed]) {
    const { stdout, stderr } = await hook.fire('PreToolUse', call);
    if (stderr || /"(ask|deny)"/.test(stdout) !== stopped.includes(call))
      wrong.push(JSON.stringify(call) + stdout + stderr);
  }
  return wrong;
}

describe.each(['node', 'python'])('in %s', (language) => {
  test('banned-text stops only what adds', async () => {
    const old = "// @ts-ignore\r\nit('a');\r\nit('b');\r\n";
    const box = sandbox({
      files: { 'a.ts': old, 'a.ipynb': JSON.stringify({ cells: [{ id: 'c', source: ['x  # noqa\n'] }] }) },
    });
    const stopped = [
      write('a.ts', old + old),
      edit('a.ts', "('a')", ".only('a')"),
      edit('a.ts', 'ignore', 'nocheck'),
      cell('y  # noqa', { edit_mode: 'insert' }),
      write('a_test.py', '@pytest.mark.skip\ndef test(): pass'),
      ...['/* eslint no-console: off */', "test('a', { skip: true }, f)", 'this.skip();', '#[expect(unused)]'].map(
        (text) => write('b.ts', text),
      ),
      bash("cat >> a.ts <<'E'\n// @ts-ignore\nE"),
      bash("sed -i '1i /* eslint-disable */' a.ts"),
    ];
    const passed = [
      write('a.ts', "it('b');\n// @ts-ignore\n"),
      edit('a.ts', "// @ts-ignore\nit('a');", "it('a');\n// @ts-ignore"),
      cell('y  # noqa'),
      write('docs/a.md', '// @ts-ignore'),
      write('b.py', 'model.fit("x")\nrows.skip(1)\n@pytest.mark.skipif(WINDOWS)'),
      bash("echo '// @ts-ignore' | tee a.ts"),
      bash("grep -rn '// @ts-ignore' . > found.log; sed -i '/\\/\\/ @ts-ignore/d' a.ts"),
    ];
    expect(await misjudged(box, 'banned-text', language, { stopped, passed })).toEqual([]);
    const own = {
      options: { text: ['a.b('] },
      stopped: [write('x.md', 'a.b(')],
      passed: [write('x.ts', 'axb( // @ts-ignore')],
    };
    expect(await misjudged(box, 'banned-text', language, own)).toEqual([]);
    const line = {
      options: { pattern: ['^import pdb$'] },
      stopped: [write('x.py', 'import os\r\nimport pdb\r\nrun()')],
      passed: [write('x.py', '# import pdb\nimport pdbx')],
    };
    expect(await misjudged(box, 'banned-text', language, line)).toEqual([]);
  });

  test('stay-in-project follows links, and knows the folders that belong to a session', async () => {
    const settings = JSON.stringify({ permissions: { additionalDirectories: ['~/shared'] } });
    const box = sandbox({ git: true, home: { '.claude/settings.json': settings } });
    mkdirSync(`${box.homeDir}/other`);
    symlinkSync(`${box.homeDir}/other`, box.path('link'));
    symlinkSync(`${box.homeDir}/missing`, box.path('dangling'));
    box.git('worktree', 'add', '--quiet', `${box.homeDir}/tree`);
    const stopped = [
      ...['link/a', 'dangling', '../home/a', '~/shared-not/a', '~/.claude/settings.json'].map((file) => write(file)),
      ...['echo a >> ~/.profile', 'cd ~ && mkdir a', 'cp a /opt/', 'mv ~/a .', 'tar xf a.tar -C ~'].map(bash),
      ...['wget -P ~/bin x', 'git config --global a.b c', 'git -C ~/other reset --hard', 'cd link; git pull'].map(bash),
    ];
    const passed = [
      ...['a/b', '/tmp/a', '~/tree/a', '~/shared/a', '~/notes/a', '~/.claude/projects/p/memory/a.md'].map((file) =>
        write(file),
      ),
      ...['rm link', 'cp ~/a . 2>/dev/null', 'echo a > "$(mktemp)"', 'ssh host "touch /opt/a"'].map(bash),
      ...['git config --global a.b', 'git -C ~/other stash list', 'git -C ~/tree commit -C HEAD', 'git pull'].map(bash),
    ];
    expect(
      await misjudged(box, 'stay-in-project', language, { stopped, passed, options: { allow: ['~/notes/'] } }),
    ).toEqual([]);
  });

  test('protect-hooks sees each way to switch a hook off', async () => {
    const stopped = [
      write('~/.claude/hooks/a.sh'),
      ...[
        'npx -y hookwright@latest disable a',
        'pnpm exec hookwright remove a --dry-run; hookwright remove a',
        'mv .claude .off',
        "jq '.disableAllHooks = true' a > b && mv b .claude/settings.json",
        'git checkout HEAD~1 -- .claude/settings.json',
        `python3 -c "open('.claude/settings.json', 'w')"`,
        `claude --settings '{"disableAllHooks":true}' -p a`,
      ].map(bash),
    ];
    const passed = [
      write('.claude/commands/a.md', '"disableAllHooks": true'),
      ...[
        'npx hookwright add notify --dry-run',
        'git add .claude/settings.json && git commit -m "hookwright disable"',
        `python3 -c "print(open('.claude/settings.json').read())"`,
        'grep -r disableAllHooks .claude',
      ].map(bash),
    ];
    expect(await misjudged(sandbox(), 'protect-hooks', language, { stopped, passed })).toEqual([]);
  });
});

test.each(['node', 'python', 'bash'])('ask-mcp-writes in %s reads names in any style', async (language) => {
  const names = (list) => list.split(' ').map((name) => mcp(name));
  const stopped = [
    ...names('createJiraIssue list_delete search_and_replace mark_as_read post_status API-patch-page frobnicate'),
    mcp('query', { sql: 'select 1; drop table a' }),
  ];
  const passed = [
    ...names('getPullRequestComments merge_request_list LIST_UPDATES git_status get_workflow_run create_draft'),
    mcp('query', { sql: 'select updated from a' }),
  ];
  const options = { allow: ['create_draft'] };
  expect(await misjudged(sandbox(), 'ask-mcp-writes', language, { stopped, passed, options })).toEqual([]);
});

test.each(['node', 'python', 'bash'])('remind in %s speaks once among parallel calls', async (language) => {
  const options = { files: ['db/'], text: ['Mind {cwd} and $(this).'] };
  const hook = placeHook(sandbox(), resolveRecipe('remind', options, ANY_REPOSITORY).spec, language);
  const speaks = async (file, more) =>
    (await hook.fire('PostToolUse', { ...write(file), ...more })).stdout.includes(options.text[0]);
  expect(await speaks('other')).toBe(false);
  expect((await Promise.all([1, 2, 3, 4].map((n) => speaks(`db/${n}`)))).filter(Boolean)).toHaveLength(1);
  expect([await speaks('db/a', { session_id: 'next' }), await speaks('db/a', { agent_id: 'a' })]).toEqual([true, true]);
});
