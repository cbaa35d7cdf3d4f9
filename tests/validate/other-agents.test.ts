import { expect, test } from 'vitest';
import { SCRIPT_RULES } from '../../src/validate/rules/index.ts';
import { validate } from '../../src/validate/validate.ts';
import { sandbox } from '../support/sandbox.ts';

test.each(SCRIPT_RULES['Other agents'])('$id warns only where the agent is in use', async ({ id, bad }) => {
  const severities = async (files) =>
    (await validate({ site: sandbox({ files }).site })).findings.flatMap(({ rule, severity }) =>
      rule === id ? severity : [],
    );
  const { '.github/copilot-instructions.md': _, '.claude/settings.json': settings, ...scripts } = bad;
  expect(await severities(bad)).toEqual(['warning']);
  expect(await severities({ ...scripts, '.claude/settings.json': settings })).toEqual(['info']);
  expect(await severities({ ...scripts, '.claude/settings.local.json': settings })).toEqual([]);
});
