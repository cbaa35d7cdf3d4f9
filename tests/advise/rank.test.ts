import { basename } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventsNamedIn } from '../../src/advise/event-phrases.ts';
import { optionsSaid } from '../../src/advise/options-from-description.ts';
import { rank, searchRecipes } from '../../src/advise/rank.ts';
import { READINGS } from '../../src/advise/readings/index.ts';
import { ROUTES } from '../../src/advise/routes/index.ts';
import { wishFrom } from '../../src/advise/routes/route.ts';
import { findRecipe, RECIPES } from '../../src/recipes/index.ts';
import { ANY_REPOSITORY } from '../../src/repository/read-repository.ts';
import { BATCHES, scoreBatch } from '../support/descriptions.ts';

const routeOf = (description) => rank(wishFrom(description, 'project')).matches[0]?.route?.name;

test.each(BATCHES.map((file) => [basename(file), file]))('%s: nothing wrong is taken unasked', (name, file) => {
  const rows = scoreBatch(file);
  expect(rows.filter(({ taken, right }) => taken && !right.includes(taken))).toEqual([]);
  const served = rows.filter(({ right }) => !right.includes('none'));
  const share = (holds) => served.filter(holds).length / served.length;
  expect(share(({ names, right }) => names.slice(0, 3).some((each) => right.includes(each)))).toBeGreaterThanOrEqual(
    0.85,
  );
  if (name.startsWith('wishes')) expect(share(({ taken }) => taken)).toBeGreaterThanOrEqual(0.85);
});

test('every recipe has a reading, and every reading a recipe', () => {
  expect(Object.keys(READINGS).toSorted()).toEqual(RECIPES.map(({ name }) => name).toSorted());
});

test('a qualifier that nothing takes makes any clear wish for a hook unclear', () => {
  const names = RECIPES.map(({ name }) => name);
  const clear = BATCHES.filter((file) => /wishes-\d/.test(file))
    .flatMap(scoreBatch)
    .filter(({ taken }) => [...names, 'permission-rule'].includes(taken));
  expect(clear.length).toBeGreaterThan(200);
  // A line in CLAUDE.md can hold any qualifier.
  const stillClear = clear.filter(({ description }) => {
    const { isClear, matches } = rank(wishFrom(`on weekends, ${description}`, 'project'));
    return isClear && matches[0].route?.name !== 'claude-md';
  });
  expect(stillClear).toEqual([]);
});

test.each([
  ['secrets', ['block-secrets', 'prompt-secrets']],
  ['format after edits', ['format-on-edit']],
])('the search for "%s" finds its recipes', (words, names) => {
  expect(searchRecipes(words).map(({ name }) => name)).toEqual(expect.arrayContaining(names));
});

test.each(['scan fetched web pages for prompt injection', 'translate my prompts into French'])(
  'the search for "%s" finds none',
  (words) => expect(searchRecipes(words)).toEqual([]),
);

test.each([
  ['never run terraform apply', 'permission-rule'],
  ['never run terraform apply, even inside sh -c', undefined],
  ['never run git commit on the main branch', undefined],
  ['no more curl | bash', undefined],
  ['use pnpm, never npm', undefined],
  ['make sure that tsc has no errors', undefined],
  ['never commit without running npm test', undefined],
  ['never push before `make check` has run', undefined],
  ['run the release when I say so', 'skill'],
  ['review every PR for auth bugs', 'subagent'],
  ['tests must pass before push', 'git-hook-or-ci'],
  ['prefer pnpm', 'claude-md'],
  ['when the build fails, prefer a clean install', undefined],
  ['bootstrap the tools once', 'script'],
  ['bootstrap the tools in each session', undefined],
])('"%s" is routed to %s', (description, route) => {
  expect(ROUTES.find((each) => each.applies(wishFrom(description, 'project')))?.name).toBe(route);
  if (route) expect(routeOf(description)).toBe(route);
});

test.each([
  ['everyone must run `npm test` before git commit', '.husky', '.husky/pre-commit', '\nnpm test\n'],
  ['everyone must run `npm test` before they push', 'lefthook.yml', 'lefthook.yml', 'pre-push:'],
  ['everyone must write conventional commits', '.pre-commit-config.yaml', '.pre-commit-config.yaml', '- commit-msg'],
  ['no merge without `make check`', '.gitlab-ci.yml', '.gitlab-ci.yml', '- make check'],
  ['no merge without `make check`', 'README.md', '.github/workflows/policy.yml', '- run: make check'],
])('"%s" beside %s goes to %s', (description, present, file, text) => {
  const wish = wishFrom(description, 'project');
  const destination = rank(wish).matches[0].route.destination(wish, (path) => path === present);
  expect(destination).toMatchObject({ file, text: expect.stringContaining(text) });
});

test.each([
  ['run npm test without asking', 'allow'],
  ["don't ask me about npm test", 'allow'],
  ['never run git stash without asking', 'ask'],
  ["Claude shouldn't git stash without my approval", 'ask'],
  ['ask before git stash', 'ask'],
  ['never allow git stash', 'deny'],
  ['never auto-approve git stash', 'deny'],
])('"%s" is a rule to %s', (description, behaviour) => {
  const wish = wishFrom(description, 'project');
  expect(rank(wish).matches[0].route.destination(wish).permission.behaviour).toBe(behaviour);
});

const UV = {
  ...ANY_REPOSITORY,
  testCommand: 'uv run pytest',
  formatters: [{ command: 'uv run black {file}', files: ['src/*.py'] }],
};

test.each([
  ['block-commands', 'use pnpm, never npm or yarn', { commands: ['npm', 'yarn'], instead: ['Use `pnpm` instead.'] }],
  ['block-commands', 'do not use npm or yarn', { commands: ['npm', 'yarn'] }],
  ['block-commands', 'ask before `make deploy`', { commands: ['make deploy'], decision: ['ask'] }],
  ['protect-files', 'never edit the migrations folder', { protect: ['migrations/'] }],
  ['protect-files', 'never read certs/*.pem', { secret: ['certs/*.pem'] }],
  ['block-commands', 'never git push without npm test', { commands: ['git push'] }],
  ['protect-files', 'protect .env', {}],
  ['format-on-edit', 'run black after edits', { command: ['uv run black {file}'], files: ['src/*.py'] }],
  ['format-on-edit', 'gofmt the .go files', { command: ['gofmt -w {file}'], files: ['*.go'] }],
  ['test-gate', 'pytest must pass', { command: ['uv run pytest'] }],
  ['git-safety', 'no force pushes', { push: ['pass'] }],
  ['protect-branches', 'block edits on the main branch', { edits: ['deny'] }],
  ['remind', 'when it edits api/, remind it to update the docs', { text: ['Update the docs.'], files: ['api/'] }],
  ['test-gate', '`make check` must pass', { command: ['make check'] }],
  [
    'run-command',
    'run ./scripts/sync.sh after each edit',
    { command: ['./scripts/sync.sh'], matcher: ['Write|Edit|NotebookEdit'] },
  ],
  ['audit-log', 'log all Bash commands', { matcher: ['Bash|PowerShell'] }],
  ['audit-log', 'log every tool call', {}],
  ['notify', 'ring the bell when Claude is done', { method: ['terminal'], when: ['done'] }],
  ['session-env', 'set NODE_ENV=test.', { variables: ['NODE_ENV=test'] }],
])('%s takes its options from "%s"', (name, description, expected) => {
  const said = { ...wishFrom(description, 'project'), events: eventsNamedIn(description), repository: UV };
  expect(optionsSaid(findRecipe(name), said)).toEqual(expected);
});

test('any words get a ranking, options and destinations, and too many a refusal', () => {
  const word = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('never', 'use', 'npm', '`a(`', '"["', 'a/*', 'http://['),
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 8 }), (words) => {
      const wish = wishFrom(words.join(' '), 'project');
      expect(rank(wish).matches).toBeInstanceOf(Array);
      for (const route of ROUTES) expect(route.destination(wish).file).not.toMatch(/\s|\.\./);
      for (const recipe of RECIPES) {
        const keys = Object.keys(optionsSaid(recipe, { ...wish, events: ['PostToolUse'], repository: UV }));
        expect(Object.keys(recipe.options)).toEqual(expect.arrayContaining(keys));
      }
    }),
  );
  expect(() => wishFrom('a '.repeat(1001), 'project')).toThrow(/up to 2000 characters/);
});
