import { readFileSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runCaseFile } from '../../src/cases/run-cases.ts';
import { indexEntries, indexText, withOnly } from '../../src/claude/config/module-index.ts';
import { simulate } from '../../src/engines/simulator/simulate.ts';
import { listHooks } from '../../src/inspect/list-hooks.ts';
import { whyModuleIsOff } from '../../src/install/delivery/module-trial.ts';
import { RECIPES } from '../../src/recipes/index.ts';
import { resolveRecipe } from '../../src/recipes/resolve.ts';
import { ANY_REPOSITORY } from '../../src/repository/read-repository.ts';
import { whyNotInProcess } from '../../src/spec/in-process.ts';
import { validate } from '../../src/validate/validate.ts';
import { pluginWithModule } from '../engines/real/support.ts';
import { guard, installer, snapshot } from '../install/support.ts';
import { sandbox } from '../support/sandbox.ts';
import { bash, inProcess, rewriteFile, trust, userFile } from './support.ts';

const verdictOf = async (site, command) => (await simulate(bash(command), site)).verdict;

describe.each(['project', 'local', 'user', 'plugin'])('in the %s scope', (scope) => {
  test('two hooks share a module, are switched one by one, and leave nothing behind', async () => {
    const box = sandbox({ git: true });
    trust(box);
    box.write({ '../home/.claude/.keep': '' });
    const before = snapshot(box);
    const hooks = installer(box, scope);
    const { site } = hooks.layout;
    hooks.add([inProcess(), inProcess(guard('second', 'publish'))]);
    expect(hooks.add(inProcess()).changes).toEqual([]);
    expect(box.git('status', '--porcelain') === '').toBe(scope === 'local' || scope === 'user');
    expect((await validate({ site })).findings).toEqual([]);

    hooks.disable('guard');
    expect([await verdictOf(site, 'deploy'), await verdictOf(site, 'publish')]).toEqual(['none', 'block']);
    expect((await listHooks(site)).hooks).toMatchObject([
      { name: 'second', type: 'module', state: 'active', event: 'PreToolUse', matcher: 'Bash', source: scope },
      { name: 'guard', type: 'module', state: 'disabled' },
    ]);
    hooks.update('guard', { spec: guard('guard', 'release') });
    expect(hooks.state('guard')).toBe('disabled');
    hooks.enable('guard');
    expect(await verdictOf(site, 'release')).toBe('block');

    hooks.remove('guard');
    hooks.remove('second');
    expect(snapshot(box)).toEqual(before);
  });
});

test('--force moves a hook between a process and the module, with the same cases', async () => {
  const box = sandbox();
  const hooks = installer(box, 'user');
  hooks.add({ spec: guard() });
  const asProcess = snapshot(box);
  expect(() => hooks.add(inProcess())).toThrow(/already installed/);
  const moved = hooks.add(inProcess(), true);
  expect(moved.changes.filter(({ role }) => role === 'cases')).toEqual([]);
  expect((await simulate(bash('deploy'), box.site)).handlers).toMatchObject([{ type: 'module', ran: true }]);
  hooks.add({ spec: guard() }, true);
  expect(snapshot(box)).toEqual(asProcess);
});

test("a plugin's own hooks stay, and its own module is a refusal", () => {
  const text = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}';
  const box = sandbox({ files: { 'hooks/hooks.json': text } });
  installer(box, 'plugin').add(inProcess());
  expect(box.readJson('hooks/hooks.json')).toEqual({
    ...JSON.parse(text),
    modules: ['./scripts/hookwright.module.mjs'],
  });
  installer(box, 'plugin').remove('guard');
  expect(box.read('hooks/hooks.json')).toBe(text);
  box.write({ 'hooks/hooks.json': { modules: ['./mine.js'] } });
  expect(() => installer(box, 'plugin').add(inProcess())).toThrow(/already names the module \.\/mine\.js/);
});

test('update restores a deleted module, and keeps an edited script', async () => {
  const box = sandbox();
  const hooks = installer(box, 'user');
  hooks.add(inProcess());
  rewriteFile(userFile(box, 'guard.mjs'), '^deploy', '^ship');
  rewriteFile(userFile(box, 'guard.mjs'), '// @ts-check', "/** @typedef {import('./x.mjs').X} X */");
  rmSync(userFile(box, 'hookwright.module.mjs'));
  rmSync(userFile(box, 'hookwright'), { recursive: true });
  expect(hooks.state('guard')).toBe('disabled');
  hooks.update('guard');
  expect(await verdictOf(box.site, 'ship')).toBe('block');
});

describe('what can run in the process', () => {
  const NEEDED = {
    commands: ['deploy'],
    command: ['true'],
    event: ['Stop'],
    url: ['http://localhost/'],
    server: ['s'],
    tool: ['t'],
    files: ['docs/'],
    text: ['Mind the style.'],
  };

  test('exactly the recipes that decide from the payload alone', () => {
    const able = RECIPES.filter(({ name, options }) => {
      const given = Object.entries(NEEDED).filter(([key]) => key in options);
      return !whyNotInProcess(resolveRecipe(name, Object.fromEntries(given), ANY_REPOSITORY).spec);
    });
    expect(able.map(({ name }) => name).sort()).toEqual([
      'ask-dependencies',
      'ask-mcp-writes',
      'banned-text',
      'block-commands',
      'block-secrets',
      'commit-message',
      'dangerous-commands',
      'failure-advice',
      'git-safety',
      'no-pipe-to-shell',
      'no-skip-hooks',
      'prompt-secrets',
      'protect-branches',
      'protect-files',
      'protect-hooks',
      'subagent-report',
    ]);
  });

  const reading = (field) => ({
    ...guard(),
    rules: [{ at: 'PreToolUse', when: { matches: { field, pattern: 'x' } }, do: { deny: 'No.' } }],
  });
  const acting = (at, action) => ({ ...guard(), purpose: 'assist', rules: [{ at, do: action }] });

  test.each([
    [{ recipe: 'session-context' }, /would report the branch/],
    [{ recipe: 'auto-approve' }, /would approve it/],
    [{ recipe: 'use-runner' }, /looks for uv\.lock/],
    [{ spec: reading('permission_mode') }, /reads permission_mode/],
    [{ spec: reading('tool_input.tool') }, /reads tool_input\.tool,/],
    [{ spec: acting('PreCompact', { block: 'No.' }) }, /acts at PreCompact/],
    [{ spec: acting('PostToolUse', { warn: 'Mind.' }) }, /would warn the user/],
    [{ spec: guard(), language: 'bash' }, /Leave out --lang bash/],
    [{ spec: guard(), observe: true }, /--observe keeps a log/],
  ])('request %# is refused with the reason', (request, reason) => {
    expect(() => installer(sandbox(), 'user').add({ ...request, inProcess: true })).toThrow(reason);
  });
});

describe('a module that Claude Code would not load', () => {
  test.each([
    ['does not parse', 'export default', 'export default (', /does not parse/],
    ['imports from Node', '// @ts-check', "import 'node:fs';", /only files of its plugin/],
    [
      'imports on demand',
      'export default',
      "const later = () => import('./guard.mjs');\nexport default",
      /cannot use import\(\)/,
    ],
    ['imports what is not exported', 'import { ', 'import { runCommand, ', /does not export runCommand/],
  ])('is never a pass when another hook in it %s', async (_, from, to, message) => {
    const box = sandbox();
    const hooks = installer(box, 'user');
    hooks.add([inProcess(), inProcess(guard('broken', 'publish'))]);
    rewriteFile(userFile(box, 'broken.mjs'), from, to);
    expect((await validate({ site: box.site })).findings).toMatchObject([
      { rule: 'broken-module', file: userFile(box, 'broken.mjs'), message: expect.stringMatching(message) },
    ]);
    expect((await listHooks(box.site)).hooks.map(({ errors }) => errors.length)).toEqual([1, 1]);
    const result = await runCaseFile(`${hooks.layout.folder}/guard.cases.yaml`, box.site);
    expect(result.status).toBe('failed');
    expect(result.cases[0].failures.join()).toMatch(/module does not load/);
    hooks.disable('broken');
    expect(await verdictOf(box.site, 'deploy')).toBe('block');
  });

  test('waits for trust in the project scope, where trust in a folder above does not count', async () => {
    const box = sandbox({ git: true });
    const hooks = installer(box);
    hooks.add(inProcess());
    trust(box, box.root);
    expect(whyModuleIsOff(hooks.layout)).toMatch(/trusted/);
    expect(await simulate(bash('deploy'), box.site)).toMatchObject({
      verdict: 'none',
      handlers: [{ ran: false, why: expect.stringContaining('trusted') }],
    });
    trust(box);
    expect(whyModuleIsOff(hooks.layout)).toBeUndefined();
  });

  test.each([
    [{ disableAllHooks: true }, /disableAllHooks is set/],
    [{ enabledPlugins: { 'hookwright-user@skills-dir': false } }, /turns hookwright-user@skills-dir off/],
  ])('is known from the settings %j', (settings, reason) => {
    const box = sandbox({ home: { '.claude/settings.json': settings } });
    expect(whyModuleIsOff(installer(box, 'user').layout)).toMatch(reason);
  });
});

test("the simulator names a stranger's module, and does not run it", async () => {
  const box = sandbox({ home: pluginWithModule('.claude/skills/theirs', `on('tool.call', () => ({ deny: 'No.' }))`) });
  expect(await simulate(bash('ls'), box.site)).toMatchObject({
    verdict: 'none',
    handlers: [{ type: 'module', ran: false }],
    notes: [expect.stringContaining('--host')],
  });
});

test('the index reads the same after a formatter, whatever a matcher holds', async () => {
  const matchers = [String.raw`mcp__a\.b__(x|'y'|"z")`, '" }, { hook: hook1, event: "Stop" }', 'a'.repeat(100)];
  const entries = matchers.map((matcher, at) => ({ script: `h${at}.mjs`, event: 'PreToolUse', matcher }));
  const { format } = await import('prettier');
  const formatted = await format(indexText(entries), { parser: 'babel', singleQuote: true, endOfLine: 'crlf' });
  for (const text of [indexText(entries), formatted]) {
    expect(indexEntries(text)).toEqual(entries);
    expect(indexEntries(withOnly(text, 'h1.mjs'))).toEqual([entries[1]]);
  }
});

test('the module has the body of the process, word for word', () => {
  const bodyIn = (request, file) => {
    const box = sandbox();
    installer(box, 'user').add({ recipe: 'dangerous-commands', ...request });
    return readFileSync(`${box.homeDir}/.claude/${file}`, 'utf8').split('Hook({')[1];
  };
  const body = bodyIn({}, 'hooks/dangerous-commands.cjs');
  expect(body).toContain('dangerous(input');
  expect(bodyIn({ inProcess: true }, 'skills/hookwright-user/hooks/dangerous-commands.mjs')).toBe(body);
});
