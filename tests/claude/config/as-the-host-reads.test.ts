// The loader and the real Claude Code must agree on which hooks run. Each file's handler leaves a mark that names it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfiguration } from '../../../src/claude/config/load.ts';
import { runSession } from '../../../src/engines/real/session.ts';
import { HOST, sandbox } from '../../support/sandbox.ts';

const COMMAND = { type: 'command', command: 'true' };
const marking = (name) => [{ hooks: [{ type: 'command', command: `echo ${name}` }] }];
const json = (name, events = {}, more = {}) =>
  JSON.stringify({ ...more, hooks: { UserPromptSubmit: marking(name), ...events } }, null, '\t');

/** Each makes the text of a file, and says whether its mark's handler runs. */
const SETTINGS = {
  'mark-crlf-accents': [true, (name) => `\uFEFF${json(name, {}, { note: 'café' }).replaceAll('\n', '\r\n')}`],
  'utf-16': [true, (name) => Buffer.from(`\uFEFF${json(name)}`, 'utf16le')],
  empty: [false, () => ''],
  comment: [false, (name) => `// Ours\n${json(name)}`],
  'key-twice-last': [true, (name) => json(name).replace('{', '{"hooks": {},')],
  'key-twice-first': [false, (name) => json(name).replace(/}$/, ',"hooks": {}}')],
  'bad-stop-handler': [true, (name) => json(name, { Stop: [{ hooks: [{ command: 'true' }] }] })],
  'bad-guard': [false, (name) => json(name, { PreToolUse: [{ hooks: [{ ...COMMAND, timeout: '5' }] }] })],
  'unknown-event': [true, (name) => json(name, { preToolUse: marking('never') })],
  'parked-guard': [false, (name) => json(name, {}, { disabledHooks: { PreToolUse: marking('never') } })],
  'wrong-nested-setting': [false, (name) => json(name, {}, { permissions: { defaultMode: 'yolo' } })],
  'forgiven-setting': [true, (name) => json(name, {}, { effortLevel: 'huge', permissions: { deny: [3] } })],
};

const MANIFEST = '.claude-plugin/plugin.json';
const HOOKS = 'hooks/hooks.json';
const inline = (name) => ({ UserPromptSubmit: marking(name) });
const PLUGINS = {
  plain: [true, (name) => ({ [MANIFEST]: { name }, [HOOKS]: json(name) })],
  'no-manifest': [true, (name) => ({ [HOOKS]: json(name) })],
  inline: [true, (name) => ({ [MANIFEST]: { name, hooks: inline(name) } })],
  named: [true, (name) => ({ [MANIFEST]: { name, hooks: ['./more.json'] }, 'more.json': json(name) })],
  'named-again': [true, (name) => ({ [MANIFEST]: { name, hooks: `./${HOOKS}` }, [HOOKS]: json(name) })],
  'named-absent': [true, (name) => ({ [MANIFEST]: { name, hooks: './more.json' }, [HOOKS]: json(name) })],
  'marked-manifest': [true, (name) => ({ [MANIFEST]: `\uFEFF{"name": "${name}"}`, [HOOKS]: json(name) })],
  'marked-hooks': [false, (name) => ({ [MANIFEST]: { name }, [HOOKS]: `\uFEFF${json(name)}` })],
  'no-wrapper': [false, (name) => ({ [MANIFEST]: { name }, [HOOKS]: inline(name) })],
  'at-the-top': [false, (name) => ({ [MANIFEST]: { name }, 'hooks.json': json(name) })],
  'spaced-name': [false, (name) => ({ [MANIFEST]: { name: 'two words' }, [HOOKS]: json(name) })],
  'number-version': [false, (name) => ({ [MANIFEST]: { name, version: 1 }, [HOOKS]: json(name) })],
  'agents-folder': [
    false,
    (name) => ({ [MANIFEST]: { name, agents: ['./agents'] }, 'agents/a.md': '', [HOOKS]: json(name) }),
  ],
  'broken-manifest': [false, (name) => ({ [MANIFEST]: '{,}', [HOOKS]: json(name) })],
  'bad-stop': [true, (name) => ({ [MANIFEST]: { name }, [HOOKS]: json(name, { Stop: [COMMAND] }) })],
  'bad-guard-elsewhere': [
    false,
    (name) => ({ [MANIFEST]: { name, hooks: inline(name) }, [HOOKS]: json('never', { PreToolUse: [COMMAND] }) }),
  ],
};

const running = (table, names = Object.keys(table)) => names.filter((name) => table[name][0]);

async function expectToRun(expected, box, pluginDirs = []) {
  const { handlers } = loadConfiguration({ ...box.site, pluginDirs });
  const loaded = handlers.filter(({ event, state }) => event === 'UserPromptSubmit' && state.is === 'active');
  const args = pluginDirs.flatMap((folder) => ['--plugin-dir', folder]);
  const { hooks } = await runSession({ path: HOST }, { projectDir: box.projectDir, homeDir: box.homeDir, args });
  const ran = hooks.filter(({ hook_event }) => hook_event === 'UserPromptSubmit');
  expect({
    loader: loaded.map(({ handler }) => handler.command.slice('echo '.length)).sort(),
    host: ran.map(({ stdout }) => stdout.trim()).sort(),
  }).toEqual({ loader: expected.toSorted(), host: expected.toSorted() });
}

const names = Object.keys(SETTINGS);
const trios = names.flatMap((_, index) => (index % 3 === 0 ? [names.slice(index, index + 3)] : []));

test.each(trios)('settings: %s, %s, %s', async (...trio) => {
  const box = sandbox();
  const files = [
    join(box.site.configDir, 'settings.json'),
    box.path('.claude/settings.json'),
    box.path('.claude/settings.local.json'),
  ];
  for (const [index, name] of trio.entries()) {
    mkdirSync(dirname(files[index]), { recursive: true });
    writeFileSync(files[index], SETTINGS[name][1](name));
  }
  await expectToRun(running(SETTINGS, trio), box);
});

const under = (folder, files) => Object.entries(files).map(([file, content]) => [`${folder}/${file}`, content]);

test('plugins in every shape', async () => {
  const files = Object.entries(PLUGINS).flatMap(([name, [, make]]) => under(name, make(name)));
  const box = sandbox({ files: Object.fromEntries(files) });
  await expectToRun(running(PLUGINS), box, Object.keys(PLUGINS).map(box.path));
});

test('installed plugins, on and off, and one handler in two settings files', async () => {
  const plain = PLUGINS.plain[1];
  const plugins = ['on', 'off'].map((name) => ({ name, source: `./${name}` }));
  const box = sandbox({
    home: Object.fromEntries(
      ['in-skills', 'off-in-skills'].flatMap((name) => under(`.claude/skills/${name}`, plain(name))),
    ),
    files: {
      ...Object.fromEntries(plugins.flatMap(({ name }) => under(`shop/${name}`, plain(name)))),
      'shop/.claude-plugin/marketplace.json': { name: 'shop', owner: { name: 'Test' }, plugins },
      '.claude/settings.json': json('twice'),
      '.claude/settings.local.json': json(
        'twice',
        {},
        { enabledPlugins: { 'off@shop': false, 'off-in-skills@skills-dir': false } },
      ),
    },
  });
  const env = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
  for (const args of [
    ['marketplace', 'add', './shop'],
    ['install', 'on@shop'],
    ['install', 'off@shop'],
  ])
    expect(await box.run(HOST, ['plugin', ...args], { env })).toMatchObject({ code: 0 });
  await expectToRun(['on', 'in-skills', 'twice'], box);
});

test('files that people expect to load are found, and none of them runs', async () => {
  const data = ['hooks.json', 'settings.json', 'settings.local.json', '.mcp.json', '.claude.json', '.claude/hooks.json']
    .concat(
      '.claude/.claude/settings.json',
      '.claude/hooks/hooks.json',
      '.claude/hooks/guard.json',
      '.claude/config.json',
    )
    .map((name) => [name, json(name)]);
  const markdown = ['CLAUDE.md', '.claude/rules/style.md'].map((name) => [
    name,
    `---\nhooks: ${JSON.stringify(inline(name))}\n---\nGo.\n`,
  ]);
  const unread = Object.fromEntries([...data, ...markdown]);
  const box = sandbox({
    files: { ...unread, '.claude/settings.json': json('real', { matcher: 'Bash' }, { env: { ODD: {} } }) },
  });
  await expectToRun(['real'], box);
  const found = loadConfiguration(box.site).sources.filter(({ faults }) => faults[0]?.kind === 'unread');
  expect(found.map(({ file }) => file).sort()).toEqual(Object.keys(unread).map(box.path).sort());
});

test.each([
  ['project', []],
  ['local', ['mine']],
])("the user's disableAllHooks against false in the %s settings leaves %j", async (scope, expected) => {
  const box = sandbox({
    home: { '.claude/settings.json': json('mine', {}, { disableAllHooks: true }) },
    files: { [`.claude/settings${scope === 'local' ? '.local' : ''}.json`]: { disableAllHooks: false } },
  });
  await expectToRun(expected, box);
});

const yaml = (name, top = '') =>
  `---\n${top}hooks:\n  PreToolUse:\n    - hooks:\n        - type: command\n          command: echo ${name}\n---\nGo.\n`;
const SKILLS = {
  plain: [true, yaml],
  crlf: [true, (name) => `\uFEFF${yaml(name).replaceAll('\n', '\r\n')}`],
  colon: [true, (name) => yaml(name, 'description: Use when: deploying\n')],
  'lone-cr': [false, (name) => yaml(name).replaceAll('\n', '\r')],
  'no-break-space': [false, (name) => yaml(name).replace('type: ', 'type:\u00a0')],
  nul: [false, (name) => yaml(name, 'description: Deploys\0\n')],
  'tab-indents': [true, (name) => yaml(name).replace(/^( {2})+/gm, (spaces) => '\t'.repeat(spaces.length / 2))],
  late: [false, (name) => `\n${yaml(name)}`],
  'bare-star': [false, (name) => yaml(name).replace('- hooks:', '- matcher: *\n      hooks:')],
  'no-type': [false, (name) => yaml(name).replace('type: command', 'timeout: 5')],
};

test('the frontmatter of skills', async () => {
  const files = Object.entries(SKILLS).map(([name, [, make]]) => [`.claude/skills/${name}/SKILL.md`, make(name)]);
  const { site, projectDir, homeDir } = sandbox({ files: Object.fromEntries(files) });
  const steps = [
    ...Object.keys(SKILLS).map((skill) => ({ tool: 'Skill', input: { skill } })),
    { tool: 'Bash', input: { command: 'true' } },
  ];
  const { hooks } = await runSession({ path: HOST }, { projectDir, homeDir, steps, args: ['--allowedTools', 'Skill'] });
  const waiting = loadConfiguration(site).handlers.filter(({ state }) => state.is === 'dormant');
  expect([...new Set(hooks.map(({ stdout }) => stdout.trim()))].sort()).toEqual(running(SKILLS).sort());
  expect(waiting.map(({ handler }) => handler.command.slice('echo '.length))).toEqual(running(SKILLS).sort());
});
