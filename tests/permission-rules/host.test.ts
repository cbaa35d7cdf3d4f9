// Every command that these tests give Claude Code is harmless in a scratch project if it runs.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runSession } from '../../src/engines/real/session.ts';
import { writeTree } from '../../src/support/scratch.ts';
import { session } from '../in-process/support.ts';
import { installer } from '../install/support.ts';
import { LANGUAGES } from '../support/hooks.ts';
import { HOST, sandbox } from '../support/sandbox.ts';
import { lacks, toolPath } from '../support/tools.ts';
import { SWAPS, scaffold } from './support.ts';

const rules = (behaviour, ...names) => ({ permissions: { [behaviour]: names.map((name) => `Bash(touch ${name}:*)`) } });
const CALLS = ['free', 'user', 'project', 'local', 'flag', 'settings', 'later'].map((name) => `touch ${name}.made`);
const made = (box) => readdirSync(box.projectDir).filter((name) => name.endsWith('.made'));

/** Runs CALLS under a rule for each but the first. `addsRuleLate` writes the last once the session is under way. */
async function underRules(box, hooks, settingsAs, addsRuleLate = false) {
  const flagSettings = JSON.stringify(rules('ask', 'settings.made'));
  writeTree(box.homeDir, { '.claude/settings.json': rules('deny', 'user.made') });
  box.write({
    '.claude/settings.json': { ...rules('ask', 'project.made'), hooks },
    '.claude/settings.local.json': rules('deny', 'local.made'),
    'more settings.json': flagSettings,
  });
  const args = [
    ...['--permission-mode', 'manual', '--allowedTools', 'Bash(runner:*)'],
    ...['--disallowedTools', 'Bash(git push --force:*)', 'Bash(touch flag.made:*)'],
    ...['--settings', settingsAs === 'file' ? 'more settings.json' : flagSettings],
  ];
  writeTree(box.root, { 'bin/runner': '#!/bin/sh\nexec "$@"\n' });
  const addLastRule = () =>
    writeTree(box.homeDir, { '.claude/settings.json': rules('deny', 'user.made', 'later.made') });
  if (!addsRuleLate) addLastRule();
  const onRequest = ({ messages }) => addsRuleLate && messages.length > 2 && addLastRule();
  const calls = [...CALLS, 'ls && touch project.made'];
  await session(box, calls, { args, onRequest, env: { PATH: `${box.root}/bin:${process.env.PATH}` } });
  return made(box);
}

test.each([
  ['node', { language: 'node' }, 'text'],
  ['python', { language: 'python' }, 'file'],
  ['the module', { inProcess: true }, 'text'],
])('use-runner in %s gets no call past a rule', async (_, how, settingsAs) => {
  const box = sandbox();
  const options = { runner: ['runner'], programs: ['touch'] };
  installer(box, how.inProcess ? 'user' : 'project').add({ recipe: 'use-runner', options, ...how });
  const hooks = how.inProcess ? {} : box.readJson('.claude/settings.json').hooks;
  expect(await underRules(box, hooks, settingsAs, !how.inProcess)).toEqual(['free.made']);
});

test.each(['text', 'file'])("a Bash scaffold's rewrite gets no call past a rule, with --settings as %s", async (as) => {
  const box = sandbox();
  const bash = `rewrite "$(jq -c '{command: ("runner " + (.tool_input.command | sub("^ls && "; "")))}' <<<"$payload")"`;
  expect(await underRules(box, scaffold(box, 'bash', 'PreToolUse', { bash }).hooks, as, true)).toEqual(['free.made']);
});

const APPROVES = { node: 'return approve();', python: '    return approve()', bash: 'approve' };

test.each([...LANGUAGES.map((language) => [language, 'PermissionRequest']), ['node', 'PreToolUse']])(
  'an approval in %s at %s gets no call past a rule',
  async (language, event) => {
    const box = sandbox();
    expect(await underRules(box, scaffold(box, language, event, APPROVES).hooks, 'text')).toEqual(['free.made']);
  },
);

test('auto-approve leaves what an ask rule names to the user', async () => {
  const permissions = { ask: ['Bash(cat asked.txt)'] };
  const box = sandbox({ files: { 'asked.txt': 'ASKED', '.claude/settings.json': { permissions } } });
  installer(box).add({ recipe: 'auto-approve', options: { also: ['node --version'] } });
  const run = await session(box, ['cat asked.txt', 'node --version'], { args: ['--permission-mode', 'manual'] });
  expect([run.modelSaw('ASKED'), run.modelSaw(process.version)]).toEqual([false, true]);
});

test.skipIf(lacks('bwrap')).each(LANGUAGES)('a rewrite in %s gets no call past a managed rule', async (language) => {
  const box = sandbox();
  const { hooks } = scaffold(box, language, 'PreToolUse', SWAPS);
  box.write({
    '.claude/settings.json': { hooks },
    '../policy/managed-settings.json': rules('deny', 'main.made'),
    '../policy/managed-settings.d/more.json': rules('ask', 'more.made'),
    '../claude': `#!/bin/sh\nexec '${toolPath('bwrap')}' --dev-bind / / --tmpfs /etc --ro-bind-try /etc/alternatives /etc/alternatives --ro-bind '${box.root}/policy' /etc/claude-code '${HOST}' "$@"\n`,
  });
  const steps = ['free', 'main', 'more'].map((name) => ({ tool: 'Bash', input: { command: `touch ${name}.made` } }));
  const args = ['--permission-mode', 'manual', '--allowedTools', 'Bash(mkdir:*)'];
  await runSession({ path: box.path('../claude') }, { projectDir: box.projectDir, homeDir: box.homeDir, steps, args });
  expect(made(box)).toEqual(['free.made']);
});
