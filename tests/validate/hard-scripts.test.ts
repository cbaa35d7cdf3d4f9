// Scripts as people save them, and scripts that are too much to follow.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  NODE_SCRIPT,
  nodeGuard,
  pythonGuard,
  pythonScript,
  shellGuard,
  shellScript,
} from '../../src/validate/rules/script/support/examples.ts';
import { EXHAUSTIVE } from '../support/depth.ts';
import { guardsOf } from './support/guards.ts';
import { findingsIn } from './support/project.ts';

const placesIn = async (tree) => (await findingsIn(tree)).map(({ rule, line, column }) => `${rule} ${line}:${column}`);

test.each([
  ['a byte-order mark', (text) => `\uFEFF${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['accents and emoji', (text) => text.replace('no deploys', 'pas de déploiement 🚫')],
  ['no last line end', (text) => text.trimEnd()],
])('%s moves no finding', async (_, saved) => {
  const python = pythonScript(['print("Blocked: no deploys.", file=sys.stderr)', 'sys.exit(1)']);
  expect(await placesIn(pythonGuard(saved(python)))).toEqual(['exit-1-does-not-block 5:5']);
  expect(await placesIn(nodeGuard(saved(NODE_SCRIPT.replace('(2)', '(1)'))))).toEqual(['exit-1-does-not-block 4:3']);
});

const doubling = (define, call) =>
  Array.from({ length: 40 }, (_, depth) => define(depth, `${call(depth + 1)}; ${call(depth + 1)}`)).join('\n');

test.each([
  ['a large file', shellGuard(`${shellScript()}${'# filler\n'.repeat(40_000)}`)],
  ['deep nesting', shellGuard(`#!/bin/bash\n${'if a; then\n'.repeat(3000)}b\n${'fi\n'.repeat(3000)}`)],
  ['deep brackets', nodeGuard(`x = ${'['.repeat(20_000)}${']'.repeat(20_000)}`)],
  [
    'calls that double',
    pythonGuard(
      `${doubling(
        (n, body) => `def f${n}(): ${body}`,
        (n) => `f${n}()`,
      )}\ndef f40(): pass\nf0()\n`,
    ),
  ],
])('%s is reported as not checked', async (_, tree) => {
  expect((await findingsIn(tree)).map(({ rule }) => rule)).toEqual(['script-not-read']);
});

test('no damaged script makes it fail', async () => {
  const scripts = guardsOf('working').flatMap(({ tree }) =>
    Object.keys(tree).flatMap((name) => (/\.(sh|py|[cm]js)$/.test(name) ? [{ tree, name }] : [])),
  );
  const damage = [fc.constantFrom(...scripts), fc.nat(), fc.nat(12)];
  const property = fc.asyncProperty(...damage, async ({ tree, name }, position, length) => {
    const cut = position % tree[name].length;
    const findings = await findingsIn({ ...tree, [name]: tree[name].slice(0, cut) + tree[name].slice(cut + length) });
    expect(findings.filter(({ line, column }) => !(line >= 1 && column >= 1))).toEqual([]);
  });
  await fc.assert(property, { numRuns: EXHAUSTIVE ? 1000 : 100 });
});
