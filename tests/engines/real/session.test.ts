import { expect, test } from 'vitest';
import { CONTRACT_VERSION } from '../../../src/claude/contract/limits.ts';
import { findHost, hostVersion, requireHost } from '../../../src/engines/real/find-host.ts';
import { runSession } from '../../../src/engines/real/session.ts';
import { HOST, NO_HOST, sandbox } from '../../support/sandbox.ts';

test('HOOKWRIGHT_CLAUDE wins over PATH, and never falls back to it', () => {
  const box = sandbox({ files: { claude: '#!/bin/sh\n' } });
  const PATH = box.projectDir;
  expect(findHost({ PATH })).toEqual({ path: box.path('claude'), searchPath: PATH });
  expect(findHost({ PATH, HOOKWRIGHT_CLAUDE: HOST })).toMatchObject({ path: HOST });
  expect(findHost({ PATH, ...NO_HOST })).toBeUndefined();
  expect(() => requireHost({ PATH, ...NO_HOST })).toThrow(/HOOKWRIGHT_CLAUDE is .*no-such-claude/);
  expect(() => requireHost({})).toThrow(/not found on PATH/);
});

test('the pinned host has the version of the contract', async () => {
  expect(await hostVersion({ path: HOST })).toBe(CONTRACT_VERSION);
});

test('a bare session really runs its steps, and shows what the model read', async () => {
  const hooks = { PostToolUse: [{ hooks: [{ type: 'command', command: 'echo MARK >&2; exit 2' }] }] };
  const box = sandbox({ files: { '.claude/settings.json': { hooks } } });
  const steps = [{ tool: 'Bash', input: { command: 'touch marker' } }];
  const session = await runSession({ path: HOST }, { ...box, env: {}, steps, args: ['--allowedTools', 'Bash'] });
  expect(box.exists('marker')).toBe(true);
  expect(session.hooks).toMatchObject([{ hook_event: 'PostToolUse', exit_code: 2 }]);
  expect([session.modelSaw('MARK'), session.modelSaw('never said')]).toEqual([true, false]);
});
