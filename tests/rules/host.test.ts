// Every command that these tests give the host is harmless in a scratch project if it runs.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeTree } from '../../src/support/scratch.ts';
import { session } from '../in-process/support.ts';
import { installer } from '../install/support.ts';
import { LANGUAGES } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';
import { scaffold } from './support.ts';

const rules = (behaviour, name) => ({ permissions: { [behaviour]: [`Bash(touch ${name}:*)`] } });
const CALLS = ['free', 'user', 'project', 'local', 'flag', 'settings', 'later'].map((name) => `touch ${name}.made`);
const made = (box) => readdirSync(box.projectDir).filter((name) => name.endsWith('.made'));

/** Runs CALLS under a rule for each but the first. The last rule is written once the session is under way. */
async function underRules(box, hooks, settingsAs) {
  const flagSettings = JSON.stringify(rules('ask', 'settings.made'));
  writeTree(box.homeDir, { '.claude/settings.json': rules('deny', 'user.made') });
  box.write({
    '.claude/settings.json': { ...rules('ask', 'project.made'), hooks },
    '.claude/settings.local.json': rules('deny', 'local.made'),
    'more settings.json': flagSettings,
  });
  const args = [
    ...['--permission-mode', 'manual', '--allowedTools', 'Bash(runner:*)', 'Bash(sleep:*)'],
    ...['--disallowedTools', 'Bash(git push --force:*)', 'Bash(touch flag.made:*)'],
    ...['--settings', settingsAs === 'file' ? 'more settings.json' : flagSettings],
  ];
  writeTree(box.root, { 'bin/runner': '#!/bin/sh\nexec "$@"\n' });
  let turns = 0;
  const onRequest = ({ tools }) => {
    if (!tools?.length || ++turns !== 2) return;
    box.write({
      '.claude/settings.local.json': {
        permissions: { deny: ['Bash(touch local.made:*)'], ask: ['Bash(touch later.made:*)'] },
      },
    });
  };
  // The pause lets the host notice the new rule.
  const calls = [...CALLS.slice(0, -1), 'sleep 3', ...CALLS.slice(-1), 'ls && touch project.made'];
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
  expect(await underRules(box, hooks, settingsAs)).toEqual(['free.made']);
});

test.each(['text', 'file'])("a Bash scaffold's rewrite gets no call past a rule, with --settings as %s", async (as) => {
  const box = sandbox();
  const bash = `rewrite "$(jq -c '{command: ("runner " + (.tool_input.command | sub("^ls && "; "")))}' <<<"$payload")"`;
  expect(await underRules(box, scaffold(box, 'bash', 'PreToolUse', { bash }).hooks, as)).toEqual(['free.made']);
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
