import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { RECIPES } from '../../src/recipes/index.ts';
import { resolveRecipe } from '../../src/recipes/resolve.ts';
import { ANY_REPOSITORY } from '../../src/repository/read-repository.ts';
import { sandbox } from '../support/sandbox.ts';
import { complaints, installed } from './support.ts';

const resolve = (name, given = {}, repository = ANY_REPOSITORY) => resolveRecipe(name, given, repository);

test('only five recipes need an option', () => {
  const needy = RECIPES.filter(({ options }) => Object.values(options).some(({ required }) => required));
  expect(needy.map(({ name }) => name)).toEqual(['block-commands', 'run-command', 'remind', 'mcp-call', 'webhook']);
});

test.each([
  ['dangerous-comands', {}, /no recipe "dangerous-comands".*dangerous-commands/],
  ['block-commands', {}, /needs --set commands=…, such as/],
  ['dangerous-commands', { off: ['kubernets'] }, /kubernets.*kubernetes/],
  ['dangerous-commands', { off: ['cloud'], deny: ['cloud'] }, /cloud is in both/],
  ['block-commands', { command: ['nc'] }, /no option "command".*commands/],
  ['run-command', { event: ['Stopp'], command: ['true'] }, /event cannot be "Stopp".*Stop/],
  ['test-gate', { timeout: ['soon'] }, /timeout/],
])('%s with %j is refused with the fix', (name, given, message) => {
  expect(() => resolve(name, given)).toThrow(message);
});

test('a list takes commas, repeats and JSON, and keeps the comma of a glob', () => {
  const globs = (...files) => resolve('format-on-edit', { command: ['fmt {file}'], files }).spec.rules[0].when.path;
  expect(globs('*.{ts,js}, *.md', '["a,b"]')).toEqual(['*.{ts,js}', '*.md', 'a,b']);
});

test('the options that are stored give the same hook again', () => {
  const item = fc.array(fc.constantFrom('a', ',', ' ', '[', '"', ']', '{', '}'), { minLength: 1 });
  const items = fc.array(
    item.map((parts) => `x${parts.join('')}`),
    { minLength: 1, maxLength: 3 },
  );
  const property = fc.property(items, (files) => {
    const first = resolve('keep-context', { files: [JSON.stringify(files)] });
    expect(first.spec.rules[0].do.saveContext.files).toEqual(files);
    expect(resolve('keep-context', first.options).spec).toEqual(first.spec);
  });
  fc.assert(property);
});

test("an option's default comes from the repository, and is named as a default", () => {
  const { spec, defaulted } = resolve('test-gate', {}, { ...ANY_REPOSITORY, testCommand: 'make check' });
  expect(spec.rules.map(({ when }) => when.fails.command)).toEqual(['make check']);
  expect(defaulted).toContain('command');
});

test.each([
  ['block-commands', { commands: ['nc, terraform apply, kubectl delete'] }],
  ['dangerous-commands', { allow: ['git reset --hard'] }],
  ['protect-files', { allow: ['package-lock.json'] }],
  ['keep-context', { files: [''] }],
  ['llm-review', { event: ['PreToolUse'] }],
  ['llm-review', { event: ['UserPromptSubmit'] }],
  ['lint-on-edit', { command: ['pre-commit run --files {file}'] }],
  ['run-command', { event: ['PreToolUse'], command: ['gh auth status'], mode: ['check'] }],
  ['run-command', { event: ['SessionStart'], command: ['./scripts/who "am i"'] }],
  ['run-command', { event: ['Stop'], command: ['make lint && make test'], mode: ['check'] }],
  ['audit-log', { matcher: ['Bash'] }],
  ['session-summary', { event: ['Stop'] }],
])('the cases of %s follow the options %j', async (recipe, options) => {
  const result = await installed({ recipe, options }).runCases();
  expect(complaints(result)).toEqual([]);
  expect(result.status).toBe('passed');
});

test('`recipes` lists and searches the catalogue', async () => {
  const box = sandbox();
  const { recipes } = (await box.hookwright(['recipes', '--json'])).json();
  expect(recipes).toHaveLength(RECIPES.length);
  expect(recipes.find(({ name }) => name === 'dangerous-commands').languages).toEqual(['node', 'python']);
  const found = (await box.hookwright(['recipes', 'force', 'push', '--json'])).json();
  expect(found.recipes[0].name).toBe('git-safety');
});

test.each(['node', 'python'])('in %s, dangerous-commands switches a domain off or to deny', async (language) => {
  const options = { off: ['containers'], deny: ['kubernetes'] };
  const { box, caseFile, runCases } = installed({ recipe: 'dangerous-commands', language, options });
  const verdicts = { 'docker volume rm data': 'pass', 'kubectl delete ns shop': 'block', 'tofu destroy': 'ask' };
  const cases = Object.entries(verdicts).map(([command, verdict]) => ({
    name: command,
    payload: { tool_name: 'Bash', tool_input: { command } },
    expect: verdict === 'pass' ? { silent: true } : { verdict },
  }));
  box.write({ [caseFile]: JSON.stringify({ ...parse(box.read(caseFile)), cases }) });
  const result = await runCases();
  expect(complaints(result)).toEqual([]);
  expect(result.cases).toHaveLength(3);
});

test('only a hook that uses `dangerous` gets the domains beside it', () => {
  for (const language of ['node', 'python'])
    for (const recipe of ['dangerous-commands', 'git-safety']) {
      const { box } = installed({ recipe, language });
      expect(box.exists('.claude/hooks/hookwright/domains/cloud.json')).toBe(recipe === 'dangerous-commands');
    }
});
