import { describe, expect, test } from 'vitest';
import { runSession } from '../../src/engines/real/session.ts';
import { scriptEntries } from '../../src/spec/rules.ts';
import { installer } from '../install/support.ts';
import { placeHook } from '../support/hooks.ts';
import { HOST, sandbox } from '../support/sandbox.ts';
import { complaints, installed } from './support.ts';

const shell = (command) => ({ tool: 'Bash', input: { command } });
const session = (box, steps) =>
  runSession(
    { path: HOST },
    { ...box, env: { HOOKWRIGHT_CLAUDE: HOST }, steps, args: ['--allowedTools', 'Write,Bash'] },
  );
const commit = (message, git = 'git') => `${git} commit --allow-empty -m "$(cat <<'EOF'\n${message}\nEOF\n)"`;

function repository(files) {
  const box = sandbox({ git: true, files, home: { '.gitconfig': '[user]\nname = T\nemail = t@example.com\n' } });
  box.git('init', '-q', '--bare', '../remote');
  box.git('remote', 'add', 'origin', '../remote');
  return box;
}

test.each([{ language: 'node' }, { language: 'python' }, { language: 'node', inProcess: true, scope: 'user' }])(
  'the guards let only the right commits through: %o',
  async ({ scope, ...how }) => {
    const box = repository({ 'package.json': '{}' });
    installer(box, scope).add([
      { ...how, recipe: 'protect-branches', options: { edits: ['deny'] } },
      { ...how, recipe: 'no-skip-hooks', options: {} },
      { ...how, recipe: 'commit-message', options: { forbid: ['Co-Authored-By'] } },
      { ...how, recipe: 'ask-dependencies', options: {} },
    ]);
    const write = (name) => ({ tool: 'Write', input: { file_path: box.path(name), content: 'x' } });
    const { modelSaw } = await session(box, [
      write('on-main'),
      shell(commit('fix: on main')),
      shell(`git switch -c topic && ${commit('fix: first')}`),
      write('on-topic'),
      shell(commit('Unconventional')),
      shell(commit('fix: signed\n\nCo-Authored-By: A <a@example.com>')),
      shell(commit('fix: unchecked', 'HUSKY=0 git')),
      shell('git push origin HEAD:main'),
      shell('git push origin HEAD'),
      shell('touch added || npm install left-pad'),
      shell('touch installed || npm ci'),
    ]);
    expect(box.git('log', '--all', '--topo-order', '--format=%s')).toBe('fix: first\nStart\n');
    expect(box.git('-C', '../remote', 'branch').trim()).toBe('topic');
    expect(['on-main', 'on-topic', 'added', 'installed'].filter(box.exists)).toEqual(['on-topic', 'installed']);
    const reasons = ['would commit on main', 'type(scope)', 'without it', '`HUSKY=0` keeps', 'would push to main'];
    expect(reasons.filter((reason) => !modelSaw(reason))).toEqual([]);
  },
);

describe.each(['node', 'python'])('in %s', (language) => {
  test('a check runs in the checkout of the commit, and lost work comes back from a checkpoint', async () => {
    const box = repository({ state: 'broken' });
    box.git('worktree', 'add', '-q', '../tree');
    box.git('init', '-q', '../other');
    installer(box).add([
      { recipe: 'check-before-commit', language, options: { command: ['cat state; grep -q fixed state'] } },
      { recipe: 'checkpoint', language, options: {} },
    ]);
    box.write({ draft: 'precious' });
    const { modelSaw } = await session(box, [
      shell('mv draft ../moved'),
      shell(commit('Broken')),
      shell('git push origin main'),
      shell(commit('Other', 'git -C ../other')),
      shell('echo fixed > state'),
      shell(commit('StillBroken', 'git -C ../tree')),
      shell(`echo broken > state && ${commit('BrokenAgain')}`),
      shell(`git stash -q && ${commit('Stashed')}`),
      shell(`echo note > ../note && git stash list && git add state && ${commit('Fixed')}`),
      shell('git push origin tree'),
      shell('echo last > final'),
    ]);
    expect(box.git('log', '--branches', '--topo-order', '--format=%s')).toBe('Fixed\nStart\n');
    expect(box.git('-C', '../other', 'log', '--format=%s')).toBe('Other\n');
    expect([box.git('-C', '../remote', 'branch'), modelSaw('must pass first')]).toEqual(['', true]);
    const refs = box.git('for-each-ref', '--format=%(refname:short)', 'refs/hookwright').trim().split('\n');
    expect(box.git('show', `${refs.at(-1)}:final`)).toBe('last\n');
    const found = box.git('log', '--glob=refs/hookwright', '--diff-filter=AM', '--format=%h', '--', 'draft').trim();
    box.git('restore', '--overlay', `--source=${found}`, '--', '.');
    expect(['draft', 'final'].map(box.read)).toEqual(['precious', 'last\n']);
  });

  test('a spec gives Claude the ticket in the name of the branch', async () => {
    const box = sandbox({ git: true });
    const when = { branch: { pattern: '[A-Z][A-Z0-9]+-\\d+' } };
    const rules = [{ at: 'SessionStart', when, do: { context: 'The ticket is {match}.' } }];
    const { built } = placeHook(box, { name: 'ticket', purpose: 'context', rules }, language);
    box.write({ '.claude/settings.json': JSON.stringify({ hooks: { SessionStart: [built.registrations[0].group] } }) });
    box.git('switch', '-qc', 'feature/SHOP-42-cart');
    expect((await session(box, [])).modelSaw('The ticket is SHOP-42.')).toBe(true);
  });
});

test('a check before a tool call gets as long as a gate, or as the spec says', () => {
  const rules = [
    { at: 'PreToolUse', when: { runs: ['git commit'], fails: { command: 'npm test' } }, do: { deny: 'No.' } },
  ];
  const seconds = (timeout) => scriptEntries({ name: 'x', purpose: 'enforce', timeout, rules })[0].commandTimeout;
  expect([seconds(), seconds(900)]).toEqual([298, 898]);
});

test.each([
  ['protect-branches', { branches: ['release/*'], edits: ['ask'], allow: ['git commit *'] }],
  ['no-skip-hooks', { decision: ['ask'] }],
  ['commit-message', { pattern: ['^[A-Z]{2,}-\\d+ '], forbid: ['^Co-Authored-By:'] }],
  ['commit-message', { format: ['any'], forbid: ['Co-Authored-By'] }],
  ['check-before-commit', { before: ['push'], command: ['make check'] }],
  ['ask-dependencies', { decision: ['deny'], allow: ['@types/*'] }],
  ['checkpoint', { when: ['done'] }],
])('%s passes its cases with %o', async (recipe, options) => {
  expect(complaints(await installed({ recipe, language: 'python', options }).runCases())).toEqual([]);
});
