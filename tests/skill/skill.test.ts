import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { SHAPES } from '../../scripts/docs/skill/config.ts';
import { EXAMPLE_SPECS } from '../../scripts/docs/skill/spec.ts';
import { runHostCommand } from '../../src/engines/real/host-command.ts';
import { conversationOf } from '../../src/engines/real/scripted-model.ts';
import { runSession } from '../../src/engines/real/session.ts';
import { validate } from '../../src/validate/validate.ts';
import { HOST, NO_HOST, ROOT, sandbox } from '../support/sandbox.ts';

const FOLDER = join(ROOT, 'skills/create-hooks');
const SKILL = readFileSync(join(FOLDER, 'SKILL.md'), 'utf8');
/** Each command of the skill's shell blocks, with its here-document. */
const COMMANDS = Array.from(SKILL.matchAll(/```sh\n(.*?)\n```/gs), ([, block]) =>
  block.split(/\n(?=hookwright )/),
).flat();

const host = { path: HOST };
const through = (folder, command) => command.replace(/^hookwright/, () => `node "${folder}/scripts/hookwright.mjs"`);
const shown = (pattern) => COMMANDS.find((command) => pattern.test(command));
const bash = (command) => ({ tool: 'Bash', input: { command } });
const session = (box, steps, ...args) =>
  runSession(host, { ...box, env: { HOOKWRIGHT_CLAUDE: HOST }, steps, args: ['--permission-mode', 'manual', ...args] });
const refusals = ({ stream }) =>
  stream.at(-1).permission_denials.map(({ tool_input }) => tool_input.command ?? tool_input.file_path);

test('every command that the skill shows works, in its order', async () => {
  const box = sandbox({ git: true });
  expect(COMMANDS.length).toBeGreaterThan(10);
  for (const command of COMMANDS) {
    const env = command.includes('--host') ? {} : NO_HOST;
    const result = await box.run('sh', ['-c', through(FOLDER, command)], { env });
    expect({ command, ...result }).toMatchObject({ command, code: 0, stderr: '' });
    if (command.includes('--json')) expect(result.json()).toBeTypeOf('object');
    if (command.includes(' try ')) expect(result.json().verdict).toBe('block');
  }
});

test('a model that follows the installed skill ends with a hook that works', async () => {
  const box = sandbox({ git: true });
  await box.hookwright(['skill', 'install', '--scope', 'user', '--yes']);
  const folder = join(box.homeDir, '.claude/skills/create-hooks');
  const plan = shown(/--spec - /);
  const follow = [shown(/ list /), shown(/ suggest /), plan, plan.replace('--dry-run', '--yes')];
  const made = await session(
    box,
    [
      { tool: 'Skill', input: { skill: 'create-hooks' } },
      { tool: 'Read', input: { file_path: join(folder, 'references/spec.md') } },
      ...follow.map((command) => bash(through(folder, command))),
    ],
    ...['--allowedTools', 'Skill', `Bash(${through(folder, 'hookwright add *')})`],
  );
  expect(conversationOf(made.requests[0])).toContain('even without the word "hook"');
  expect(made.modelSaw(`with \`${through(folder, 'hookwright')}\``)).toBe(true);
  expect(refusals(made)).toEqual([]);
  expect(made.modelSaw('# The spec of a custom hook')).toBe(true);
  expect(conversationOf(made.requests.at(-1))).toMatch(/"written": true.*"status": "passed".*"engine": "host"/s);

  const later = await session(
    box,
    [bash('touch denied; make deploy-prod'), bash('touch ran')],
    '--allowedTools',
    'Bash',
  );
  expect(later.modelSaw('Production ships from CI.')).toBe(true);
  expect([box.exists('denied'), box.exists('ran')]).toEqual([false, true]);
});

test('as a plugin it passes the strict validator, finds its CLI, and may not write unasked', async () => {
  const box = sandbox();
  const place = { cwd: box.projectDir, homeDir: box.homeDir };
  const validated = await runHostCommand(host, ['plugin', 'validate', '--strict', ROOT], place);
  expect(validated).toMatchObject({ code: 0, stdout: expect.stringContaining('passed') });

  const add = through(FOLDER, shown(/ add .*--yes/));
  const steps = [
    { tool: 'Skill', input: { skill: 'hookwright:create-hooks' } },
    bash(through(FOLDER, shown(/ recipes /))),
    bash(add),
  ];
  const used = await session(box, steps, '--plugin-dir', ROOT, '--allowedTools', 'Skill');
  expect(used.modelSaw('"name": "format-on-edit"')).toBe(true);
  expect(refusals(used)).toEqual([add]);
});

test('the skill stays short, and its links lead somewhere', () => {
  expect(SKILL.split('\n').length).toBeLessThan(150);
  const links = Array.from(SKILL.matchAll(/\]\((.*?)\)/g), ([, path]) => path);
  expect(links.filter((path) => existsSync(join(FOLDER, path)))).toHaveLength(8);
});

test.each(SHAPES)('the reference shape draws no alarm: $about', async ({ file, text }) => {
  const box = sandbox({ files: { [file]: text, '.claude/hooks/check.cjs': '', 'hooks/scripts/check.cjs': '' } });
  const { findings, files } = await validate({ site: box.site, paths: [box.path(file)] });
  expect(files).toBeGreaterThan(0);
  expect(findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
});

test.each(EXAMPLE_SPECS)('the reference spec $name installs and passes its cases', async (spec) => {
  const added = await sandbox().hookwright(['add', '--spec', '-', '--yes', '--json', '--no-host'], {
    input: stringify(spec),
  });
  expect(added.json()).toMatchObject({ status: 'passed', findings: [] });
});
