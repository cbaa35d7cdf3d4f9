import { chmodSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runSession } from '../../src/engines/real/session.ts';
import { planDisable, planEnable } from '../../src/install/enable-disable.ts';
import { layoutAt } from '../../src/install/layout.ts';
import { otherHandlersIn } from '../../src/install/other-handlers.ts';
import { carryOut } from '../../src/install/plan.ts';
import { HOST, sandbox } from '../support/sandbox.ts';

const SETTINGS = '.claude/settings.json';
const listed = async (box) =>
  (await box.hookwright(['list', '--json'])).json().hooks.map(({ name, state }) => `${name} ${state}`);

describe('add --script', () => {
  const add = (box, script, ...more) =>
    box.hookwright(['add', '--script', script, '--event', 'PreToolUse', '--yes', ...more]);

  test('scripts in any form block in the real Claude Code, and remove leaves them', async () => {
    const shell = (word) => `if grep -q ${word}; then echo "no ${word}" >&2; exit 2; fi\n`;
    const files = {
      [SETTINGS]: '{ "model":"opus" }',
      'my $tools/Check It.py':
        'import sys\nif "alpha" in input():\n    print("no alpha", file=sys.stderr)\n    sys.exit(2)\n',
      'bin/direct': `#!/bin/sh\n${shell('bravo')}`,
      'bin/unmarked': `#!/usr/bin/env bash\n${shell('charlie')}`,
    };
    const box = sandbox({ files });
    chmodSync(box.path('bin/direct'), 0o755);
    chmodSync(box.path('bin/unmarked'), 0o644);
    for (const script of Object.keys(files).slice(1))
      expect(await add(box, script, '--matcher', 'Bash')).toMatchObject({ code: 0, stderr: '' });
    expect(box.readJson(SETTINGS).hooks.PreToolUse[2]).toMatchObject({
      matcher: 'Bash',
      hooks: [{ command: 'bash "${CLAUDE_PROJECT_DIR}/bin/unmarked"', timeout: 10 }],
    });
    const steps = ['alpha', 'bravo', 'charlie', 'delta'].map((word) => ({
      tool: 'Bash',
      input: { command: `echo ${word}` },
    }));
    const { modelSaw } = await runSession({ path: HOST }, { ...box, env: {}, steps });
    expect(['alpha', 'bravo', 'charlie', 'delta'].map((word) => modelSaw(`no ${word}`))).toEqual([
      true,
      true,
      true,
      false,
    ]);

    const registered = box.read(SETTINGS);
    expect((await add(box, 'bin/direct', '--matcher', 'Bash')).stdout).toContain('already registered');
    expect(await box.hookwright(['update', '--yes'])).toMatchObject({ code: 0, stderr: '' });
    await box.hookwright(['enable', 'direct', '--yes']);
    await box.hookwright(['disable', 'direct', '--yes']);
    expect(await listed(box)).toEqual(['check-it active', 'unmarked active', 'direct disabled']);
    await box.hookwright(['enable', 'direct', '--yes']);
    expect(box.read(SETTINGS)).toBe(registered);
    for (const name of ['check-it', 'direct', 'unmarked']) await box.hookwright(['remove', name, '--yes', '--force']);
    for (const [file, text] of Object.entries(files)) expect(box.read(file)).toBe(text);
    expect(box.exists('.claude/hooks')).toBe(false);
  }, 120_000);

  test('a broken script fails validation, and wrong input changes nothing', async () => {
    const box = sandbox({
      files: { 'a.sh': 'true', 'a.cjs': 'if (true {', notes: 'text' },
      home: { 'b.sh': 'true' },
    });
    for (const [args, message] of [
      [['missing.sh'], 'is not a file'],
      [['notes'], 'Nothing tells how to run'],
      [['../home/b.sh'], 'outside the project'],
      [['a.sh', '--event', 'Stop', '--matcher', 'Bash'], 'takes no matcher'],
      [['a.sh', '--event', 'pretooluse'], 'Did you mean PreToolUse?'],
    ])
      expect(await add(box, ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    expect(box.exists('.claude')).toBe(false);
    expect(await add(box, 'a.cjs')).toMatchObject({ code: 1, stdout: expect.stringContaining('syntax-error') });
  }, 60_000);
});

describe('disable and enable for any handler', () => {
  const guard = '{"command" : "sh  \\u0061/guard.sh", "type":"command" }';
  const text = `\uFEFF{ "hooks": {\r\n\t"Stop": [{"hooks":[{"type":"prompt","prompt":"Fertig? ✓"}]}],\r\n  "PreToolUse": [\r\n { "hooks": [ ${guard} ,\r\n\r\n{"type":"command","command":"echo 1"},{"type":"command","command":"echo 2"} ], "matcher":"Bash" } ] } }`;
  const change = (box, plan, name) =>
    carryOut(layoutAt(box.site, 'project'), () => plan(layoutAt(box.site, 'project'), name));
  const namesIn = (box) => otherHandlersIn(layoutAt(box.site, 'project')).live.map(({ name }) => name);

  test('list shows the name that they take', async () => {
    const box = sandbox({ files: { [SETTINGS]: text } });
    expect((await box.hookwright(['disable', 'guard', '--yes'])).stdout).toContain('guard is now disabled');
    expect(box.read(SETTINGS)).not.toContain('guard');
    expect(await listed(box)).toEqual(expect.arrayContaining(['guard disabled', 'prompt active']));
    expect((await box.hookwright(['remove', 'prompt', '--yes'])).stderr).toContain('did not install prompt');
    expect((await box.hookwright(['enable', 'guard', '--yes'])).stdout).toContain('guard is now in force');
    expect(readFileSync(box.path(SETTINGS))).toEqual(Buffer.from(text));
    expect(box.exists('.claude/hooks')).toBe(false);
  }, 60_000);

  test.each(['0123 0123', '0123 3210', '3120 1302', '21 21'])('the bytes come back in the order %s', async (orders) => {
    const box = sandbox({ files: { [SETTINGS]: text } });
    const names = namesIn(box);
    expect(new Set(names).size).toBe(4);
    const [off, on] = orders.split(' ').map((order) => [...order].map((at) => names[at]));
    for (const name of off) await change(box, planDisable, name);
    for (const [at, name] of on.entries()) {
      expect(namesIn(box)).toEqual(names.filter((each) => !on.slice(at).includes(each)));
      await change(box, planEnable, name);
    }
    expect(readFileSync(box.path(SETTINGS))).toEqual(Buffer.from(text));
  });

  test("an edit in between stays, and the handler's own text returns to its group", async () => {
    const box = sandbox({ files: { [SETTINGS]: text } });
    const names = namesIn(box);
    for (const name of ['guard', 'prompt']) await change(box, planDisable, name);
    box.write({ [SETTINGS]: box.read(SETTINGS).replace('{', '{"model":"opus",') });
    for (const name of ['guard', 'prompt']) await change(box, planEnable, name);
    expect(namesIn(box)).toEqual(names);
    expect(box.read(SETTINGS)).toContain(guard);
    expect(JSON.parse(box.read(SETTINGS).slice(1))).toEqual({ model: 'opus', ...JSON.parse(text.slice(1)) });
  });

  test('a personal handler stays out of git while it is disabled', async () => {
    const box = sandbox({ git: true });
    box.write({ '.claude/settings.local.json': text });
    expect((await box.hookwright(['disable', 'guard', '--yes'])).code).toBe(0);
    expect(box.git('status', '--porcelain', '-uall')).toBe('');
  });
});
