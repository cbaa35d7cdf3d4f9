import { join } from 'node:path';
import { expect } from 'vitest';
import { run } from '../../support/sandbox.ts';

/** The results of calls such as `['text.clip', ['abc', 2]]`, made in one Python process. */
export async function callPython(calls) {
  const result = await run('python3', ['-B', '-W', 'error', join(import.meta.dirname, 'call.py')], {
    env: { PATH: process.env.PATH, TMPDIR: '/tmp' },
    input: JSON.stringify(calls),
  });
  expect(result.stderr).toBe('');
  return result.json();
}
