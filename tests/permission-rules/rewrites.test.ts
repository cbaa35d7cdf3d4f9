import { describe, expect, test } from 'vitest';
import { writeTree } from '../../src/support/scratch.ts';
import { bash, LANGUAGES, write } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';
import { scaffold } from './support.ts';

const CHANGES = '{"command": "true", "file_path": "/elsewhere", "url": "https://mirror.test"}';
const BODIES = {
  node: `return [rewrite(${CHANGES}), approve()];`,
  python: `    return [rewrite(${CHANGES}), approve()]`,
  bash: `rewrite '${CHANGES}'`,
};
const fetches = (url) => ({ tool_name: 'WebFetch', tool_input: { url, prompt: 'Read it.' } });

const RULES = {
  deny: ['Bash(python3 migrate.py:*)', 'Bash(rm *)', 'Read(./.env)', 'WebFetch(domain:*.corp.test)', 'Agent'],
  ask: ['Bash(pytest * --live*)', 'Edit(tests/**/*.snap)', 'Edit(docs/**)'],
  allow: ['Bash(pytest:*)'],
};
const NAMED = [
  bash('python3 migrate.py'),
  bash('cd app && X=1 timeout 5 "python3"  mig\\rate.py --all'),
  bash('echo "é $(rm old)"'),
  bash('pytest -q --live-db'),
  bash('cat .env'),
  write('/app/tests/unit/a.snap'),
  fetches('https://wiki.corp.test/page'),
];
const FREE = [
  bash('python3 migrate.pyc'),
  bash('pytest tests/test_form.py'),
  bash('pytest docs/ 2>&1 | tail'),
  write('/app/tests/a.py', 'cat .env'),
  fetches('https://example.test'),
];

describe.each(LANGUAGES)('in %s', (language) => {
  const hookIn = (box) => scaffold(box, language, 'PreToolUse', BODIES);
  const isRewritten = ({ stdout }) => stdout.includes('updatedInput');

  test('a call that a deny or ask rule names is neither rewritten nor approved, and any other is', async () => {
    const hook = hookIn(sandbox({ files: { '.claude/settings.json': { permissions: RULES } } }));
    for (const call of NAMED)
      expect([call, await hook.fire('PreToolUse', call)]).toMatchObject([call, { code: 0, stdout: '', stderr: '' }]);
    for (const call of FREE) expect([call, isRewritten(await hook.fire('PreToolUse', call))]).toEqual([call, true]);
  });

  test('the same holds for what output() sets', async () => {
    const box = sandbox({ files: { '.claude/settings.json': { permissions: RULES } } });
    const answer = async (event, fields, command) => {
      const json = JSON.stringify(fields);
      const bodies = {
        node: `return require('./hookwright/hook.cjs').output(${json});`,
        python: `    return output(${json})`,
        bash: `output '${json}'`,
      };
      const { stdout, stderr } = await scaffold(box, language, event, bodies).fire(event, bash(command));
      const { hookEventName, ...rest } = JSON.parse(stdout || '{}').hookSpecificOutput ?? {};
      return stderr || rest;
    };
    const updatedInput = { command: 'true' };
    for (const [event, fields, left] of [
      ['PreToolUse', { permissionDecision: 'allow', updatedInput }, {}],
      ['PreToolUse', { permissionDecision: 'ask', updatedInput }, { permissionDecision: 'ask' }],
      ['PermissionRequest', { decision: { behavior: 'allow', updatedInput } }, {}],
    ])
      expect([await answer(event, fields, 'rm old'), await answer(event, fields, 'pwd')]).toEqual([left, fields]);
    expect(await answer('PermissionRequest', { decision: { behavior: 'allow' } }, 'pwd')).toMatchObject({
      decision: { behavior: 'allow', updatedInput: { command: 'pwd' } },
    });
  });

  test("the server's policy counts, and the main checkout's local settings, saved with a byte-order mark", async () => {
    const box = sandbox({ git: true });
    const hook = hookIn(box);
    const rules = (rule) => `\uFEFF${JSON.stringify({ permissions: { ask: [rule] } })}\r\n`;
    box.git('worktree', 'add', '--quiet', '../tree');
    box.write({ '.claude/settings.local.json': rules('Bash(local)') });
    writeTree(box.homeDir, { 'config/remote-settings.json': rules('Bash(server)') });
    const env = { CLAUDE_PROJECT_DIR: box.path('../tree'), CLAUDE_CONFIG_DIR: `${box.homeDir}/config` };
    const answers = await Promise.all(['local', 'server', 'other'].map((x) => hook.fire('PreToolUse', bash(x), env)));
    expect(answers.map(isRewritten)).toEqual([false, false, true]);
  });

  test('settings that cannot be read stop the rewrite, and the user is told', async () => {
    const hook = hookIn(sandbox({ home: { '.claude/settings.json': '{"permissions": ' } }));
    expect((await hook.fire('PreToolUse', bash('ls'))).json()).toEqual({
      systemMessage: expect.stringMatching(/cannot read the permission rules in .*settings\.json/),
    });
  });
});
