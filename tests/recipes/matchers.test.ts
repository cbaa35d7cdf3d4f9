import { expect, test } from 'vitest';
import { readCaseFile } from '../../src/cases/run-cases.ts';
import { RECIPES } from '../../src/recipes/index.ts';
import { nameIn } from '../../src/spec/derive/cases.ts';
import { exactNames } from '../../src/spec/matchers.ts';
import { SETTINGS } from '../install/support.ts';
import { installed, REQUESTS } from './support.ts';

const requestFor = (name) => REQUESTS.find(({ recipe }) => recipe === name);

test.each(RECIPES.map(({ name }) => name))('%s has a case that acts on each name in its matchers', (name) => {
  const { box, caseFile } = installed(requestFor(name));
  const acts = ({ malformed, expect: { silent, files } }) => malformed === undefined && (!silent || files);
  const covered = readCaseFile(box.path(caseFile)).cases.filter(acts).map(nameIn);
  const matchers = Object.values(box.readJson(SETTINGS).hooks).flatMap((groups) =>
    groups.flatMap((each) => each.matcher ?? []),
  );
  expect(matchers.flatMap((matcher) => exactNames(matcher) ?? []).filter((each) => !covered.includes(each))).toEqual(
    [],
  );
});

test('protect-files fails its cases with any one tool taken out of its matcher', async () => {
  const { box, runCases } = installed(requestFor('protect-files'));
  const settings = box.readJson(SETTINGS);
  const [group] = settings.hooks.PreToolUse;
  const tools = exactNames(group.matcher);
  expect(tools).toContain('Edit');
  for (const tool of tools) {
    group.matcher = tools.filter((each) => each !== tool).join('|');
    box.write({ [SETTINGS]: settings });
    expect([tool, (await runCases()).status]).toEqual([tool, 'failed']);
  }
}, 120_000);
