import { describe, expect, test } from 'vitest';
import { applyFixes } from '../../../src/validate/fix.ts';
import { planFixes } from '../../../src/validate/plan-fixes.ts';
import { RULES } from '../../../src/validate/rules/index.ts';
import { validate } from '../../../src/validate/validate.ts';
import { HOST } from '../../support/sandbox.ts';
import { brief, projectOf, serious } from '../support/project.ts';

test('rule ids are distinct and in kebab case', () => {
  const ids = RULES.map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  expect(ids.filter((id) => !/^[a-z\d]+(-[a-z\d]+)*$/.test(id))).toEqual([]);
});

describe.each(RULES)('$id', (rule) => {
  const check = async ({ site }) => {
    const pluginDirs = rule.proof?.pluginDir ? [`${site.projectDir}/${rule.proof.pluginDir}`] : [];
    const host = rule.needsHost ? { path: HOST } : undefined;
    return (await validate({ site: { ...site, pluginDirs }, host, minVersion: rule.exampleMinVersion })).findings;
  };
  const own = (findings) => findings.filter((finding) => finding.rule === rule.id);

  test('the bad example draws it', async () => {
    const found = own(await check(projectOf(rule.bad)));
    expect(found).not.toEqual([]);
    expect(found.some(({ fix }) => fix)).toBe(Boolean(rule.fixable));
  });

  test('the good example draws neither it nor any warning', async () => {
    const found = await check(projectOf(rule.good));
    expect(brief([...own(found), ...serious(found)])).toEqual([]);
  });

  // The examples of these show a kind of the fault that has no fix. fix.test.ts has one that does.
  if (
    !(rule.fixable ?? rule.unsafelyFixable) ||
    /^(script-not-found|unknown-output-key|unknown-payload-field)$/.test(rule.id)
  )
    return;
  test('its fix removes it', async () => {
    const box = projectOf(rule.bad);
    applyFixes(await planFixes({ site: box.site }, !rule.fixable));
    expect(brief(own(await check(box)))).toEqual([]);
  });
});
