import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { validate } from '../../src/validate/validate.ts';
import { SETTINGS } from '../install/support.ts';
import { complaints, installed, REQUESTS } from './support.ts';

const THEIR_SETTINGS = '{\r\n\t"model": "opus",\r\n\t"permissions": { "allow": ["Read"] }\r\n}';

test.each(REQUESTS)('$recipe in $language validates, passes its cases and leaves no trace', async (request) => {
  const { box, hooks, runCases } = installed(request, { [SETTINGS]: THEIR_SETTINGS });

  const { findings } = await validate({ site: box.site });
  expect(findings.filter(({ severity }) => severity !== 'info').map(({ message }) => message)).toEqual([]);

  const result = await runCases();
  expect(complaints(result)).toEqual([]);
  expect(result.status).toBe('passed');

  hooks.remove(request.recipe);
  expect(box.read(SETTINGS)).toBe(THEIR_SETTINGS);
  expect(readdirSync(box.path('.claude'))).toEqual(['settings.json']);
  expect(box.git('status', '--porcelain')).toBe('');
});
