import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { terminalPicture } from '../../scripts/docs/terminal-picture.ts';
import { ROOT } from '../support/sandbox.ts';

const withoutTimes = (svg) => svg.replace(/\d+\sms/g, 'N ms');

test('docs/demo.svg is current (npx tsx scripts/picture.ts writes it, after a build), and shows the hook found, fixed and proved', async () => {
  const svg = readFileSync(join(ROOT, 'docs/demo.svg'), 'utf8');
  expect(withoutTimes(svg)).toBe(withoutTimes(await terminalPicture()));
  const text = svg.replace(/<.*?>/g, '').replaceAll('\u00A0', ' ');
  expect(text).toMatch(/exit-1-does-not-block.*Fixed 1 finding.*the real Claude Code.*Verdict: block/s);
  expect(text.match(/^.{81,}|\s\/\w+\//gm)).toBeNull();
});
