import { renameSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { LANGUAGES } from '../support/hooks.ts';
import { sandbox } from '../support/sandbox.ts';
import { toolPath } from '../support/tools.ts';
import { codexSession, hookwrightWith, shell } from './codex.ts';
import { ISOLATED, lacksAgent, patch } from './copilot.ts';

vi.setConfig({ testTimeout: 180_000 });
const command = (pattern) => ({ matches: { field: 'tool_input.command', pattern } });
const GUARD = {
  name: 'guard',
  purpose: 'enforce',
  timeout: 60,
  rules: [
    { at: 'PreToolUse', matcher: 'Bash', when: command('forbidden'), do: { deny: 'NOT-THAT' } },
    { at: 'PreToolUse', matcher: 'Bash', when: command('doubtful'), do: { ask: 'SURE?' } },
    { at: 'PreToolUse', matcher: 'Write|Edit', when: { path: ['sub/*.locked'] }, do: { deny: 'LOCKED {match}' } },
  ],
};
const TALK = {
  name: 'talk',
  purpose: 'context',
  timeout: 60,
  rules: [
    { at: 'SessionStart', do: { context: 'AT-START' } },
    { at: 'UserPromptSubmit', do: { context: 'AT-PROMPT' } },
    { at: 'PostToolUse', matcher: 'Write|Edit', when: { path: ['a.txt'] }, do: { context: 'AFTER {match}' } },
    { at: 'Stop', do: { blockOnce: 'AT-STOP' } },
  ],
};
const adding = (box, spec, ...flags) => {
  box.write({ '../spec.json': spec });
  return ['add', '--spec', '../spec.json', '--yes', ...flags];
};

describe.skipIf(lacksAgent('codex'))('in the real Codex CLI', () => {
  test.each(LANGUAGES.filter((name) => name !== 'ts'))('%s hooks hold in a subfolder of a clone', async (language) => {
    const box = sandbox({ git: true, files: { 'sub/a.txt': 'one\n' } });
    for (const spec of [GUARD, TALK]) {
      const added = await box.hookwright(
        adding(box, spec, '--agent', 'claude,codex', '--lang', language, '--no-host', '--json'),
      );
      expect(added, added.stdout + added.stderr).toMatchObject({ code: 0 });
    }
    if (language === 'node') expect((await box.hookwright(['test'])).stdout).toContain("With Codex CLI's payloads");
    box.git('add', '--all');
    box.git('commit', '--quiet', '--message=Hooks');
    const clone = sandbox();
    clone.git('clone', '--quiet', box.projectDir, '.');
    const { results, seen } = await codexSession(
      clone,
      [
        shell('touch forbidden'),
        shell('touch doubtful'),
        patch('*** Add File: b.txt', '+new', '*** Add File: b.locked', '+new'),
        shell("apply_patch <<'X'\n*** Begin Patch\n*** Add File: c.locked\n+new\n*** End Patch\nX"),
        shell('touch ran'),
        patch('*** Update File: a.txt', '@@', '-one', '+forbidden'),
      ],
      { cwd: 'sub' },
    );
    const said = ['NOT-THAT', 'SURE? A hook cannot ask the user here', 'LOCKED sub/b.locked', 'LOCKED sub/c.locked'];
    expect(results.slice(0, 4)).toEqual(said.map((text) => expect.stringContaining(text)));
    const made = ['forbidden', 'doubtful', 'b.txt', 'b.locked', 'c.locked', 'ran'].filter((name) =>
      clone.exists(`sub/${name}`),
    );
    expect([made, clone.read('sub/a.txt')]).toEqual([['ran'], 'forbidden\n']);
    for (const text of ['AT-START', 'AT-PROMPT', 'AFTER sub/a.txt', 'AT-STOP']) expect(seen).toContain(text);

    if (language !== 'node') return;
    renameSync(clone.path('.claude/hooks/guard.cjs'), clone.path('away'));
    await codexSession(clone, [shell('touch unguarded')]);
    expect(clone.exists('unguarded')).toBe(false);
  });

  test('add makes a trial, and doctor tells each way in which Codex skips a hook', async () => {
    const box = sandbox({ git: true });
    const added = await hookwrightWith('codex', box, adding(box, GUARD, '--agent', 'claude,codex'));
    expect([added.code, added.stdout]).toEqual([0, expect.stringContaining('Codex CLI obeyed a trial guard')]);
    const doctor = async (config, env = {}) => {
      box.write({ '../home/.codex/config.toml': config });
      const { checks } = (await hookwrightWith('codex', box, ['doctor', '--json'], env)).json();
      return checks.filter(({ check }) => check === 'agents').map(({ status, message }) => `${status}: ${message}`);
    };
    expect(await doctor('')).toEqual([
      'problem: Codex CLI does not load guard.',
      expect.stringMatching(/^ok: .* obeyed/),
    ]);
    const folder = `[projects.${JSON.stringify(box.projectDir)}]\ntrust_level = "trusted"\n`;
    expect((await doctor(folder))[0]).toMatch(/^problem: .* not trusted/);

    // What /hooks stores, from Codex's own account of the hook.
    const requests = [
      { id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } },
      { id: 2, method: 'hooks/list', params: { cwds: [box.projectDir] } },
    ].map((request) => `${JSON.stringify(request)}\n`);
    const ask =
      '{ cat; until [ -s ../listed ]; do sleep 0.1; done; } | "$0" app-server | grep --line-buffered currentHash > ../listed';
    await box.run('unshare', [...ISOLATED, 'sh', '-c', ask, toolPath('codex')], { input: requests.join('') });
    const [{ key, currentHash }] = box.readJson('../listed').result.data[0].hooks;
    const trusted = `${folder}[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
    expect((await doctor(trusted))[0]).toBe('ok: Codex CLI loads and trusts guard.');
    box.write({ '.codex/hooks.json': box.read('.codex/hooks.json').replace('"timeout": 60', '"timeout": 61') });

    // The real Codex, with its hooks switched off.
    box.write({
      '../deaf': `#!/bin/sh\nexec "${toolPath('codex')}" "$@" $([ "$1" = exec ] && echo --config features.hooks=false)\n`,
    });
    expect(await doctor(trusted, { HOOKWRIGHT_CODEX: box.path('../deaf') })).toEqual([
      expect.stringMatching(/^problem: .* not trusted/),
      'problem: Codex CLI ran a call that a trial guard denies.',
    ]);
  });
});

test.skipIf(lacksAgent('copilot'))('add makes a trial in the real Copilot CLI', async () => {
  const box = sandbox({ git: true });
  const added = await hookwrightWith('copilot', box, adding(box, GUARD));
  expect([added.code, added.stdout]).toEqual([0, expect.stringContaining('Copilot CLI obeyed a trial guard')]);
});
