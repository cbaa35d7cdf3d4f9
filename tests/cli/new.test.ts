import { expect, test } from 'vitest';
import { snapshot } from '../install/support.ts';
import { CLI, NO_HOST, sandbox } from '../support/sandbox.ts';
import { inTerminal, KEYS } from '../support/terminal.ts';

const { down, up, space, enter, ctrlC, clear } = KEYS;
const SETTINGS = '.claude/settings.json';
const NEAREST = 'These come nearest';
const RIGHT = 'Is that right?';
const GO = 'Go ahead?';
const NODE_PROJECT = {
  'package.json': { scripts: { test: 'vitest run' }, devDependencies: { prettier: '3' } },
  '.prettierrc': '{}\n',
  '.github/workflows/ci.yml': 'on: push\njobs:\n  test:\n    steps:\n      - run: npm test\n',
};

async function converse(box, args, ...exchanges) {
  const terminal = inTerminal(box, ['new', ...args], NO_HOST);
  await terminal.answer(...exchanges);
  return terminal.finish();
}
const unattended = (box, ...args) => box.hookwright(['new', ...args], { env: NO_HOST });
const installed = (box, folder = '.claude/hooks') => box.readJson(`${folder}/hookwright.json`).hooks;
const verdictOn = async (box, ...args) => (await box.hookwright(['try', ...args, '--json'])).json();

/** Runs the command that a conversation ends with in a project like the first, and gives that project. */
async function repeated({ text }, files = {}) {
  const box = sandbox({ files });
  const script = `hookwright() { "${process.execPath}" "${CLI}" "$@"; }\n${text.split('The same, with no questions:\n')[1]}`;
  expect(await box.run('sh', ['-c', script], { env: NO_HOST })).toMatchObject({ code: 0, stderr: '' });
  return box;
}

test('one description: the moment is asked and preselected, and an option can be changed', async () => {
  const box = sandbox({ git: true });
  const { code, text, prose } = await converse(
    box,
    [],
    ['Who is it for?', down],
    'Where shall we start?',
    ['What should happen', 'ping me'],
    'When should it run?',
    NEAREST,
    [RIGHT, down],
    'Change what?',
    ['method:', down],
    RIGHT,
    GO,
  );
  expect(code).toBe(0);
  expect(prose).toContain("In Claude Code's terms: Notification.");
  expect(prose).toContain('At Notification, send a desktop notification. Defaults method: desktop');
  expect(installed(box, '.claude/hooks/local')).toMatchObject([{ name: 'notify', options: { method: ['terminal'] } }]);
  expect(text).toContain('hookwright add notify --set method=terminal --scope local --yes');
});

test('several wishes get one table and one confirmation, and the last command repeats them', async () => {
  const box = sandbox({ files: NODE_PROJECT });
  const wishes = [
    'run the formatter after every edit',
    'never run terraform apply',
    'use pnpm instead of npm',
    'prefer small functions',
  ];
  const result = await converse(
    box,
    ['--scope', 'project'],
    ['Where shall we start?', down],
    ...[...wishes, ''].map((wish, index) => [index === 0 ? 'What should happen' : 'And what else?', wish]),
    ...[NEAREST, RIGHT, NEAREST, RIGHT],
    ...['When should it run?', NEAREST, RIGHT],
    NEAREST,
    GO,
  );
  expect(result.code).toBe(0);
  expect(result.prose).toContain('Gates .github/workflows/ci.yml Tooling prettier and npm test');
  expect(result.prose).toMatch(
    /Candidate Mechanism Reason .*Hook format-on-edit .*Permission rule .*Hook block-commands .*CLAUDE\.md/,
  );
  expect(result.text).toContain('Yours to add, to CLAUDE.md:\n\n- Prefer small functions.');
  expect(box.readJson(SETTINGS).permissions).toEqual({ deny: ['Bash(terraform apply *)'] });
  expect(await verdictOn(box, '--bash', 'npm i')).toMatchObject({
    verdict: 'block',
    claudeReads: [expect.stringContaining('Use `pnpm`')],
  });
  expect(box.exists('CLAUDE.md')).toBe(false);
  const [routing] = /Where each wish goes.*Here is the plan/s.exec(result.text);
  expect(Math.max(...routing.split('\n').map(({ length }) => length))).toBeLessThanOrEqual(80);

  const again = await repeated(result, NODE_PROJECT);
  for (const file of [SETTINGS, '.claude/hooks/block-commands.cjs']) expect(again.read(file)).toBe(box.read(file));
});

test('inferring skips the moment and the purpose, quotes its evidence, and installs what stays ticked', async () => {
  const box = sandbox({ files: NODE_PROJECT });
  const { code, prose } = await converse(
    box,
    [],
    'Who is it for?',
    ['Where shall we start?', down, down],
    ['Which do you want?', down, space],
    GO,
  );
  expect(code).toBe(0);
  expect(prose).toContain('.github/workflows/ci.yml:5 - run: npm test');
  expect(prose).toContain('It mirrors');
  expect(installed(box)).toMatchObject([{ name: 'test-gate', options: { command: ['npm test'] } }]);
});

test('where no recipe fits, questions build a spec, whose text stays text in the last command', async () => {
  const box = sandbox();
  const reason = "It's frozen; $(touch oops) \\n {match}";
  const result = await converse(
    box,
    ['--scope', 'project', 'zzz quux'],
    ['When should it run?', down, down, space],
    'What is it for?',
    'No recipe matches those words',
    ['On what trigger?', space],
    ['Which commands?', 'make ship, fly deploy'],
    'What should it do then?',
    ['What should Claude read?', reason],
    ['What must it never stop?', 'make ship -n'],
    RIGHT,
    GO,
  );
  expect(result.code).toBe(0);
  expect(result.prose).toContain('At PreToolUse, when the command runs `make ship` or `fly deploy`, deny it');
  const again = await repeated(result);
  expect(again.read('.claude/hooks/zzz-quux.cjs')).toBe(box.read('.claude/hooks/zzz-quux.cjs'));
  expect((await verdictOn(again, '--bash', 'make ship')).claudeReads.join()).toContain(
    "It's frozen; $(touch oops) \\n make ship",
  );
  expect(again.exists('oops')).toBe(false);
});

test('every other event is within reach, and each moment gets a hook of its own', async () => {
  const { code, text } = await converse(
    sandbox(),
    ['--scope', 'project', '--dry-run', 'zzz quux'],
    ['When should it run?', space, up, space],
    ['Which other events?', 'CwdCh', '\t'],
    'What is it for?',
    [NEAREST, up, up],
    ['Which one?', 'run-comm'],
    ...[['command:', 'direnv export'], RIGHT, ['command:', 'direnv reload'], RIGHT],
  );
  expect(code).toBe(0);
  expect(text).toContain("--set event=SessionStart --set 'command=direnv export'");
  expect(text).toContain("--set event=CwdChanged --set 'command=direnv reload' --name run-command-2");
});

test('each route gives its file and a starting text, and a gate for people keeps a hook as its complement', async () => {
  const box = sandbox({ files: NODE_PROJECT });
  const before = snapshot(box);
  const { code, text, prose } = await converse(
    box,
    [
      ...['--scope', 'project', 'act as a strict security reviewer', 'a release checklist: bump, tag, then announce'],
      ...['seed the database once after cloning', 'everyone must pass `npm test` before they commit'],
    ],
    ...[NEAREST, NEAREST, NEAREST, NEAREST, 'Keep a hook as its complement', RIGHT, [GO, down]],
  );
  expect(code).toBe(0);
  expect(text).toContain('to .claude/agents/strict-security-reviewer.md:\n\n---\nname: strict-security-reviewer');
  expect(text).toMatch(
    /to \.claude\/skills\/release-checklist-bump\/SKILL\.md:.*1\. Bump\.\n2\. Tag\.\n3\. Announce\./s,
  );
  expect(text).toContain('to scripts/setup.sh:\n\n#!/bin/sh');
  expect(text).toMatch(/to \.githooks\/pre-commit:\n\n#!\/bin\/sh\n#.*\nnpm test/);
  expect(prose).toContain('The hook check-before-commit');
  expect(prose).toMatch(/It mirrors .*\.githooks\/pre-commit/);
  expect(prose).toContain('Nothing was written.');
  expect(snapshot(box)).toEqual(before);
});

test('a rule says what it misses and contradicts, and a wrong one is refused until it is corrected', async () => {
  const box = sandbox({ files: { [SETTINGS]: { permissions: { allow: ['Bash(git *)'] } } } });
  const terminal = inTerminal(box, ['new', '--scope', 'project', 'never run git stash']);
  await terminal.answer(NEAREST, [RIGHT, down, down], ['What do the calls get?', down], 'The rule?');
  await terminal.waitFor('Another rule?');
  terminal.type('Write(docs/**)', enter);
  await terminal.waitFor('Claude Code ignores a path on Write');
  terminal.type(clear, 'Edit(docs/**)', enter);
  await terminal.answer('Another rule?', RIGHT, GO);
  const { code, prose } = await terminal.finish();
  expect(code).toBe(0);
  expect(prose).toContain(
    "It misses sh -c 'git stash' git -C . stash One run `claude --disallowedTools 'Bash(git stash *)'`",
  );
  expect(prose).toContain('contradicts the allow rule Bash(git *) in the project settings');
  expect(box.readJson(SETTINGS).permissions).toEqual({
    allow: ['Bash(git *)'],
    ask: ['Bash(git stash *)', 'Edit(docs/**)'],
  });
});

test.each([
  ['at the first question', 130, [['Who is it for?', ctrlC]]],
  ['with Escape, after a hook is settled', 130, ['Who is it for?', NEAREST, RIGHT, [NEAREST, KEYS.escape]]],
  ['at the confirmation', 0, ['Who is it for?', NEAREST, RIGHT, NEAREST, RIGHT, [GO, ctrlC]]],
])('cancelling %s writes nothing', async (_, code, exchanges) => {
  const box = sandbox({ git: true });
  const before = snapshot(box);
  const result = await converse(box, ['tell Claude the git branch at session start', 'never read .env'], ...exchanges);
  expect(result).toMatchObject({ code, text: expect.stringContaining('Nothing was written.') });
  expect(snapshot(box)).toEqual(before);
});

test.each([
  [[], /Give a description.*--infer/],
  [['never read .env'], /Give --yes/],
  [['zzz quux', '--yes'], /Nothing matches.*--use NAME/],
  [['something about secrets', '--yes'], /no clear match.*block-secrets.*--use NAME/],
  [['block git push on Fridays', '--yes'], /no\s+place\s+for\s+"fridays".*--spec.*skill/s],
  [['allow npm test without asking', '--yes'], /never guessed.*--use permission-rule/],
  [['send it to our webhook', '--yes'], /--set 'url=/],
  [['ping me', '--use', 'notfy', '--yes'], /Did you mean "?notify/],
  [['--deny', 'bash(ls)', '--yes'], /Write Bash/],
  [['--infer', '--scope', 'user', '--yes'], /--scope project or local/],
])('without a terminal, new %j asks nothing and names what is missing', async (args, message) => {
  const box = sandbox();
  const before = snapshot(box);
  expect(await unattended(box, ...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(snapshot(box)).toEqual(before);
});

test('--yes takes a clear match and names each default, also from unquoted words', async () => {
  const box = sandbox({ files: NODE_PROJECT });
  const report = (await unattended(box, ...'run the formatter after every edit --yes --json'.split(' '))).json();
  expect(report).toMatchObject({
    candidates: [{ mechanism: 'hook', name: 'format-on-edit' }],
    remarks: [expect.stringContaining('project scope'), expect.stringContaining('format-on-edit, the best match')],
    add: { written: true, status: 'passed' },
    command: 'hookwright add format-on-edit --scope project --yes',
  });
});

test('a settings file that cannot be edited stops it before the questions', async () => {
  const box = sandbox({ files: { [SETTINGS]: '{ "hooks": ' } });
  const { code, text } = await converse(box, ['--scope', 'project']);
  expect([code, text.includes('settings.json'), box.read(SETTINGS)]).toEqual([2, true, '{ "hooks": ']);
});

test('unattended, a personal wish takes a personal scope, and a gate for everyone brings its mirror', async () => {
  const plan = async (wish) =>
    (await unattended(sandbox({ files: NODE_PROJECT, git: true }), wish, '--dry-run', '--json')).json();
  expect((await plan('ping me when Claude needs input')).command).toBe('hookwright add notify --scope local --yes');
  expect((await plan('log every command')).command).toContain(
    "add audit-log --set 'matcher=Bash|PowerShell' --scope project",
  );
  expect(await plan('tests must pass before push')).toMatchObject({
    candidates: [
      { destination: { file: '.githooks/pre-push', text: expect.stringContaining('\nnpm test\n') } },
      { name: 'check-before-commit' },
    ],
    command: expect.stringContaining('before=push'),
  });
});

test('a recipe with several rules at one moment names it once, and building my own asks once', async () => {
  const { code, prose } = await converse(
    sandbox(),
    ['--scope', 'project', '--dry-run', 'never force push on Fridays'],
    ...['When should it run?', 'What is it for?', NEAREST],
    ['On what trigger?', space],
    ['Which commands?', 'git push'],
    'What should it do then?',
    ['What should Claude read?', 'Not today.'],
    'What must it never stop?',
    RIGHT,
  );
  expect(code).toBe(0);
  expect(prose).toContain("In Claude Code's terms: PreToolUse.");
});
