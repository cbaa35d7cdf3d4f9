import { expect, test } from 'vitest';
import { simulate } from '../../src/simulate/simulate.ts';
import { sandbox } from '../support/sandbox.ts';

test('a hook that exits 2 blocks the call, and Claude reads why', async () => {
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'echo No. >&2; exit 2' }] }] };
  const box = sandbox({ files: { '.claude/settings.json': { hooks } } });
  const outcome = await simulate({ event: 'PreToolUse', fields: {} }, box.site);
  expect(outcome).toMatchObject({ verdict: 'block', claudeReads: ['No.'] });
});
