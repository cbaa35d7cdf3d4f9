// Scripts as people save them, and scripts that are too much to follow.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  NODE_SCRIPT,
  nodeGuard,
  pythonGuard,
  pythonScript,
  SHELL_FILE,
  shellGuard,
  shellScript,
  withCommand,
} from '../../src/validate/rules/script/support/examples.ts';
import { EXHAUSTIVE } from '../support/depth.ts';
import { guardsOf } from './support/guards.ts';
import { brief, findingsIn, projectOf, serious } from './support/project.ts';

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

const warningsIn = async (tree, options) => brief(serious(await findingsIn(tree, options)));

test('a dropped message of several lines is reported once', async () => {
  const script = shellScript(['echo "--- Review ---"', 'echo "Warning: this deploys."']);
  expect(await warningsIn(shellGuard(script, {}, 'PostToolUse'))).toHaveLength(1);
});

test('a missing field and its missing fallback are reported once', async () => {
  const script = NODE_SCRIPT.replace("data.tool_input.command.includes('deploy')", 'data.verdict || data.grade');
  expect((await warningsIn(nodeGuard(script))).filter((text) => text.includes('has no field'))).toHaveLength(1);
});

test('the line that refuses is taken for the reason', async () => {
  const script = shellScript(['echo "The first check passed."', 'echo "Blocked: no deploys."', 'exit 2']);
  expect(await placesIn(shellGuard(script))).toEqual(['reason-not-on-stderr 5:3']);
});

test("a script under its author's own path is pointed to in the project", async () => {
  const tree = { ...shellGuard(), ...withCommand(`/Users/someone/shop/${SHELL_FILE}`) };
  expect(await warningsIn(tree)).toEqual([expect.stringContaining(`write "\${CLAUDE_PROJECT_DIR}/${SHELL_FILE}"`)]);
});

test.each([
  ['starter-template', 0],
  ['backend', 1],
])("a script named from the repository's top, in the folder %s, draws %i warnings", async (folder, count) => {
  const inner = { ...shellGuard(), ...withCommand(`"$(git rev-parse --show-toplevel)/${SHELL_FILE}"`) };
  const tree = Object.fromEntries(Object.entries(inner).map(([path, text]) => [`${folder}/${path}`, text]));
  const box = projectOf(tree);
  box.git('init');
  expect(await warningsIn({}, { site: box.site, paths: [box.projectDir] })).toHaveLength(count);
});

test("a plugin's hooks in a file that nothing loads draw only that finding", async () => {
  const { '.claude/settings.json': hooks } = withCommand(`"\${CLAUDE_PLUGIN_ROOT}/guard.sh"`);
  expect(await warningsIn({ '.claude/hooks/hooks.json': hooks })).toEqual([expect.stringContaining('unread-file')]);
});

test('a missing script that is run directly blocks nothing, whatever its language', async () => {
  const tree = { ...withCommand('/Users/someone/shop/bin/guard.py'), 'bin/guard.py': '#!/usr/bin/env python3\n' };
  expect(await warningsIn(tree)).toEqual([expect.stringContaining('goes on without the hook')]);
});

test('a warning in an unknown key is reported once', async () => {
  const script = shellScript(['echo "{\\"warning\\": \\"Please split $RANDOM.\\"}"']);
  expect(await warningsIn(shellGuard(script, {}, 'PostToolUse'))).toEqual([
    expect.stringContaining('unknown-output-key'),
  ]);
});
