import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { EXHAUSTIVE } from '../support/depth.ts';
import { HOST } from '../support/sandbox.ts';
import { complaints, installed, REQUESTS, SAMPLE } from './support.ts';

test.each(EXHAUSTIVE ? REQUESTS : SAMPLE)('$recipe in $language works in the real Claude Code', async (request) => {
  const { box, caseFile, runCases } = installed(request);
  if (!EXHAUSTIVE) {
    const file = parse(box.read(caseFile));
    const acting = file.cases.find((each) => !each.expect.silent && !each.before);
    if (acting) box.write({ [caseFile]: stringify({ ...file, cases: [acting] }) });
  }
  const result = await runCases({ host: { path: HOST } });
  expect(complaints({ ...result, warnings: [] })).toEqual([]);
  expect(result.cases[0]).toMatchObject({ status: 'passed', engine: 'host' });
});
