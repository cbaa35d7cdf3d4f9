import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { withCase } from '../../src/cases/case-file-yaml.ts';
import { stepFrom } from '../../src/cases/case-from-run.ts';
import { runCaseFile } from '../../src/cases/run-cases.ts';
import { saveTried } from '../../src/cases/save-tried.ts';
import { tryEvent } from '../../src/cases/try-event.ts';
import { CASES, COMMAND, hookProject, prints, SETTINGS, sh, specific, TOKEN } from './support.ts';

async function save(box, step, name = 'mine', flags = {}) {
  const { scenario, outcome } = await tryEvent(step, box.site);
  return saveTried({ name, step: stepFrom(scenario, box.site) }, outcome, box.site, flags);
}

test('a new case leaves the rest of the file as it is, and its text stays text', () => {
  const FILE = '# Ours.\nversion: 1\ncases:\n- name: a   # first\n  expect: {verdict: block}\nskipStress: [cd]\n';
  const texts = fc.oneof(
    fc.string({ unit: 'grapheme-ascii' }),
    fc.constantFrom('a\n\n', ' a\r\nb', '- a: #b', '\u2028', 'no'),
  );
  fc.assert(
    fc.property(texts, fc.constantFrom('\n', '\r\n'), (bash, end) => {
      const added = { name: 'b', bash, expect: { silent: true } };
      const text = withCase('f', FILE.replaceAll('\n', end), added, false);
      expect(parse(text)).toEqual({ ...parse(FILE), cases: [...parse(FILE).cases, added] });
      expect(text.startsWith(FILE.split('skipStress')[0].replaceAll('\n', end))).toBe(true);
    }),
  );
});

test.each([
  ['a rewrite', { body: prints(specific({ updatedInput: { command: 'ls -a' } })) }, { bash: 'ls' }],
  ['a refused write', {}, { write: 'deploy.txt', content: 'a\n' }],
  ['a refused prompt', { event: 'UserPromptSubmit' }, { prompt: 'deploy it' }],
  ['context', { event: 'SessionStart', body: 'echo "Started in $PWD at $(date +%s)"' }, { event: 'SessionStart' }],
  ['a request', { event: 'Stop', handler: { type: 'http', url: 'http://127.0.0.1:9/' } }, { event: 'Stop' }],
])('%s is kept as a case that passes, and needs the hook', async (_, hook, step) => {
  const box = hookProject(hook);
  const [{ file, warnings }] = await save(box, step);
  expect([warnings, box.read(file).includes(box.root)]).toEqual([[], false]);
  expect((await runCaseFile(file, box.site)).status).toBe('passed');
});

test('a name is used once, unless --yes replaces its case', async () => {
  const box = hookProject();
  await save(box, { bash: 'deploy' });
  await save(box, { bash: 'deploy' });
  await expect(save(box, { bash: 'ls' })).rejects.toThrow(/already has a case named "mine"/);
  await save(box, { bash: 'ls' }, 'mine', { yes: true });
  expect(parse(box.read(CASES)).cases).toMatchObject([{ bash: 'ls', expect: { silent: true } }]);
});

test('a secret is redacted, or made up where the hook acts on its shape, and the case passes', async () => {
  const step = { bash: `DB_PASS=hunter2 deploy ${TOKEN}` };
  const [plain] = await save(hookProject(), step);
  expect(plain.case.bash).toBe('DB_PASS=[redacted] deploy [redacted]');
  const box = hookProject({ body: "! grep -qE 'ghp_[A-Za-z0-9]{36}' || { echo No. >&2; exit 2; }" });
  const [needed] = await save(box, step);
  expect(needed.warnings).toEqual([expect.stringContaining('made-up')]);
  expect(needed.case.expect.verdict).toBe('block');
  expect(box.read(CASES)).not.toMatch(new RegExp(`hunter|${TOKEN.slice(4, 12)}`));
  expect((await runCaseFile(needed.file, box.site)).status).toBe('passed');
});

test('a case that needs the very secret is refused', async () => {
  const box = hookProject({ body: '! grep -q hunter2 || { echo No. >&2; exit 2; }' });
  await expect(save(box, { bash: 'redis-cli -a hunter2' })).rejects.toThrow(/Nothing was saved.*by hand/);
  expect(box.exists(CASES)).toBe(false);
});

test('a secret that the hook adds stays out of the expectation', async () => {
  const box = hookProject({ body: prints(specific({ updatedInput: { command: `GH_TOKEN=${TOKEN} gh pr list` } })) });
  await save(box, { bash: 'gh pr list' });
  expect(box.read(CASES)).not.toContain(TOKEN);
});

test('a crash is not kept as the expected outcome', async () => {
  const box = hookProject({ body: 'if then' });
  await expect(save(box, { bash: 'ls' })).rejects.toThrow(/Nothing was saved, since the hook fails/);
  expect(box.exists(CASES)).toBe(false);
});

test('among several hooks, the case goes to the one that answered, or to --hook', async () => {
  const hooks = ['guard', 'quiet'].map((name) => ({ type: 'command', command: COMMAND.replace('guard', name) }));
  const box = hookProject({
    files: { [SETTINGS]: { hooks: { PreToolUse: [{ hooks }] } }, '.claude/hooks/quiet.sh': sh('') },
  });
  const filesOf = async (...args) => (await save(box, ...args)).map(({ file }) => file);
  expect(await filesOf({ bash: 'deploy' })).toEqual([box.path(CASES)]);
  expect(await filesOf({ bash: 'deploy' }, 'a', { hook: 'quiet' })).toEqual([
    box.path(CASES.replace('guard', 'quiet')),
  ]);
  await expect(save(box, { bash: 'ls' }, 'b', { expect: 'block' })).rejects.toThrow(/--hook, from guard, quiet/);
});
