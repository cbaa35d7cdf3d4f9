import { delimiter, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runSession } from '../../src/engines/real/session.ts';
import { RECIPES } from '../../src/recipes/index.ts';
import { exampleSpec } from '../../src/recipes/resolve.ts';
import { buildHook } from '../../src/spec/build-hook.ts';
import { edit, editJson, guard, installer, SETTINGS, snapshot } from '../install/support.ts';
import { bash, placeHook, specific } from '../support/hooks.ts';
import { HOST, ROOT, sandbox } from '../support/sandbox.ts';
import { lacks, toolPath } from '../support/tools.ts';

const SCRIPT = '.claude/hooks/guard.mts';
const ADD = ['add', '--spec', 'guard.json', '--lang', 'ts', '--yes', '--no-host'];

/** A project that gets the real Node 22, or that program, whichever Node runs Hookwright. */
function project(files = {}, program = 'node-22') {
  const box = sandbox({ files: { 'guard.json': guard(), ...files } });
  box.env.PATH = dirname(toolPath(program)) + delimiter + box.env.PATH;
  return box;
}

const specs = RECIPES.map(exampleSpec);
const generated = specs.flatMap((spec) => buildHook(spec, { language: 'ts', scriptDir: '.' }).files);
const scripts = generated.filter(({ role }) => role === 'script').map(({ path }) => path);
const withEveryRecipe = (box) => box.write(Object.fromEntries(generated.map(({ path, text }) => [path, text])));

test('every recipe type-checks, and a test of tool_name types the input and the result', async () => {
  const box = sandbox();
  withEveryRecipe(box);
  const hook = (body) =>
    `import { runHook } from './hookwright/hook.cjs';\n` +
    `runHook({ name: 'x', purpose: 'assist', on: { PostToolUse(input) { ${body} } } });\n`;
  const mistakes = {
    'no-test.mts': hook('input.tool_input.command.trim();'),
    'other-input.mts': hook("if (input.tool_name === 'Write') input.tool_input.command.trim();"),
    'other-result.mts': hook("if (input.tool_name === 'Write') input.tool_response.stdout;"),
    'wrong-name.mts': hook("if (input.tool_name === 'bash') return;"),
  };
  const sound = {
    'narrowed.mts': hook(`
      input.tool_input.command?.trim();
      if (input.tool_name === 'Bash') input.tool_input.command.trim() + input.tool_response.stdout.trim();
      if (input.tool_name === 'Edit' || input.tool_name === 'Write')
        input.tool_input.file_path.trim() + input.tool_response.structuredPatch.length;
      if (input.tool_name === 'Read' && input.tool_response.type === 'text') input.tool_response.file.content.trim();
      if (input.tool_name === 'mcp__db__query' || input.tool_name === 'Skill') String(input.tool_input.sql);`),
    // What Claude Code's SDK says that each tool returns fits our type for it.
    'sdk.mts': [
      "import type { HookInput } from './hookwright/hook.cjs';",
      `import type * as sdk from ${JSON.stringify(join(ROOT, 'node_modules/@anthropic-ai/claude-agent-sdk/sdk-tools.js'))};`,
      ...'Bash FileRead FileWrite FileEdit NotebookEdit Glob Grep WebFetch WebSearch Agent'.split(' ').map((name) => {
        const ours = `Extract<HookInput<'PostToolUse'>, { tool_name: '${name.replace('File', '')}' }>['tool_response']`;
        return `(result: sdk.${name}Output): ${ours} => result;`;
      }),
    ].join('\n'),
  };
  box.write({ ...mistakes, ...sound });
  const flags = '--noEmit --strict --erasableSyntaxOnly --verbatimModuleSyntax --module nodenext --lib es2022';
  const files = [...scripts, ...Object.keys({ ...mistakes, ...sound })];
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const { stdout } = await box.run(process.execPath, [tsc, ...flags.split(' '), ...files]);
  expect(new Set(stdout.match(/^[^\s(]+/gm)), stdout).toEqual(new Set(Object.keys(mistakes)));
});

describe.skipIf(lacks('node-22'))('on Node 22', () => {
  test('every recipe finds the names that it imports', async () => {
    const box = project();
    withEveryRecipe(box);
    const load = `globalThis[Symbol.for('hookwright.collect')] = () => console.log('loaded');
      for (const file of process.argv.slice(1)) await import('./' + file);`;
    const { stdout, stderr } = await box.run('node', ['--input-type=module', '-e', load, ...scripts]);
    expect([stdout, stderr]).toEqual(['loaded\n'.repeat(scripts.length), '']);
  });

  test.each([{}, { type: 'module' }, { type: 'commonjs' }])(
    'it runs without a warning in the package %j',
    async (own) => {
      const hook = placeHook(project({ 'package.json': own }), guard(), 'ts');
      const refused = await hook.fire('PreToolUse', bash('deploy'));
      expect([specific(refused).permissionDecision, refused.stderr]).toEqual(['deny', '']);
      expect(await hook.fire('PreToolUse', bash('ls'))).toMatchObject({ code: 0, stdout: '', stderr: '' });
    },
  );

  test('where Node does not strip types, each command says so, and nothing is installed', async () => {
    const box = project({ 'own.mts': 'const code: number = 0;\nprocess.exit(code);\n' });
    // Hookwright itself runs on whichever Node runs the tests, and that may not know the flag.
    box.write({
      'bin/node': `#!/bin/sh\nNODE_OPTIONS=--no-experimental-strip-types exec '${toolPath('node-22')}' "$@"\n`,
    });
    await box.run('chmod', ['+x', 'bin/node']);
    const onOld = (...args) => box.hookwright(args, { env: { PATH: box.path('bin') + delimiter + box.env.PATH } });
    const before = snapshot(box);
    const refusal = { code: 2, stderr: expect.stringMatching(/does\s+not\s+run\s+TypeScript.*\.cjs.*--lang\s+node/s) };
    expect(await onOld(...ADD)).toMatchObject(refusal);
    expect((await onOld('add', '--script', 'own.mts', '--event', 'Stop', '--yes')).stderr).toMatch(/22\.18/);
    expect(snapshot(box)).toEqual(before);
    installer(box).add({ spec: guard() });
    expect(await onOld('update', 'guard', '--lang', 'ts', '--yes')).toMatchObject(refusal);
    installer(box).update('guard', { language: 'ts' });
    expect((await onOld('doctor', '--json')).stdout).toContain('guard.mts cannot run here');
    expect((await box.hookwright(['doctor', '--json'])).stdout).not.toContain('cannot run here');
    editJson(box, SETTINGS, (settings) => {
      settings.env = { NODE_OPTIONS: '--no-experimental-strip-types' };
    });
    expect((await box.hookwright(['test', '--json'])).stdout).toContain('This Node does not run TypeScript');
  });

  test('each command handles a hook with its local imports', async () => {
    const box = project({ 'package.json': { type: 'module' } });
    const before = snapshot(box);
    const json = async (...args) => (await box.hookwright([...args, '--json'])).json();
    installer(box).add({ spec: guard(), language: 'ts' });
    installer(box).remove('guard');
    expect(snapshot(box)).toEqual(before);
    installer(box).add({ spec: guard(), language: 'ts' });
    box.write({
      'src/words.ts': "import { why } from './why.ts';\nexport const reason: string = why;\n",
      'src/why.ts': "export const why: string = 'Not from here.';\n",
      '.claude/hooks/lib/parts.mts':
        "import { commandsIn } from '../hookwright/shell.cjs';\nexport const parse: unknown = commandsIn;\n",
    });
    const imports = "import { reason } from '../../src/words.ts';\nimport './lib/parts.mts';\n";
    edit(box, SCRIPT, (text) => text.replace("'Not from here.'", 'reason').replace(/^$/m, imports));
    installer(box).update('guard');
    expect(box.exists('.claude/hooks/hookwright/shell.d.cts')).toBe(true);
    expect((await json('validate')).findings).toEqual([]);
    expect((await box.hookwright(['list'])).stdout).toContain('guard');
    expect(await json('try', '--bash', 'deploy')).toMatchObject({ verdict: 'block' });
    const tested = await json('test', '--host', '--stress');
    expect(tested.status, JSON.stringify(tested)).toBe('passed');
    const steps = ['echo one', 'deploy-nothing'].map((command) => ({ tool: 'Bash', input: { command } }));
    await runSession({ path: HOST }, { ...box, env: { PATH: box.env.PATH }, steps, args: ['--allowedTools', 'Bash'] });
    const { groups } = await json('replay', 'guard');
    expect(JSON.stringify(groups)).toMatch(/^(?!.*echo one).*Not from here/);
    box.write({ 'src/words.ts': "export { why as reason } from './gone.ts';\n" });
    expect(JSON.stringify((await json('validate')).findings)).toContain('gone.ts');
  });

  test('a hand-written .ts hook is tested with its imports, and syntax that cannot be stripped is named', async () => {
    const command = 'node "$CLAUDE_PROJECT_DIR/tools/stop.ts"';
    const box = project({
      'package.json': { type: 'module' },
      'src/code.ts': 'export const code: number = 2;\n',
      'tools/stop.ts': "import { code } from '../src/code.ts';\nconsole.error('No.');\nprocess.exit(code);\n",
      'tools/stop.cases.yaml': 'cases: [{ name: stop, bash: deploy, expect: { verdict: block } }]',
      [SETTINGS]: { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command, timeout: 30 }] }] } },
    });
    expect((await box.hookwright(['test'])).code).toBe(0);
    edit(box, 'src/code.ts', (text) => `${text}enum Kind { One }\n`);
    expect((await box.hookwright(['test', '--json'])).stdout).toContain('cannot run a TypeScript enum');
  });
});

test.skipIf(lacks('bun'))(
  'a project with a Bun lockfile gets Bun, where stray output cannot spoil the answer',
  async () => {
    const box = project({ 'bun.lock': '{}', 'package.json': {} }, 'bun');
    const added = await box.hookwright(ADD);
    expect(added.code, added.stdout + added.stderr).toBe(0);
    expect(box.read(SETTINGS)).toMatch(/"command": "bun/);
    const hook = placeHook(box, { ...guard(), launcher: ['bun'] }, 'ts');
    const noise = "console.log('one'); Bun.spawnSync(['echo', 'two'], { stdout: 'inherit' });";
    edit(box, SCRIPT, (text) => text.replace(/^$/m, noise).replace('return deny', `${noise} return deny`));
    const refused = await hook.fire('PreToolUse', bash('deploy'));
    expect([specific(refused).permissionDecision, refused.stderr]).toEqual(['deny', 'one\ntwo\none\ntwo\n']);
    edit(box, SCRIPT, (text) => text.replace('return deny', 'return nothing'));
    const line =
      box
        .read(SCRIPT)
        .split('\n')
        .findIndex((each) => each.includes('return nothing')) + 1;
    expect((await hook.fire('PreToolUse', bash('deploy'))).stderr).toContain(`(${SCRIPT}:${line})`);
  },
);
