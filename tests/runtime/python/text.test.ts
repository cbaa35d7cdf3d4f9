// Users' texts, patterns and globs mean in Python what they mean in Node.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filePath } from '../../../runtime/node/file-matcher.ts';
import { matches } from '../../../runtime/node/text-conditions.ts';
import { python } from '../../../src/spec/languages/python.ts';
import { pythonPattern } from '../../../src/spec/languages/python-pattern.ts';
import { PLACE, placeAt } from '../../support/commands.ts';
import { write } from '../../support/hooks.ts';
import { sandbox } from '../../support/sandbox.ts';
import { callPython } from './support.ts';

const madeOf = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength }).map((parts) => parts.join(''));

const LITERALS_IN = `
import ast, json, sys
def texts(source):
    nodes = list(ast.walk(ast.parse(source.encode())))
    return [len(nodes), [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]]
json.dump([texts(source) for source in json.load(sys.stdin.buffer)], sys.stdout)
`;

test("a user's text stays text wherever a spec can put it", async () => {
  const pieces = [
    ...'\'"\\\n\r\t\f\0\x1b\x85{}#%`é😀\u2028\u202e\ufeff ',
    '"""',
    "'''",
    '\\N',
    '\\u',
    '{0}',
    '$(a)',
    '\ud800',
  ];
  const text = madeOf([...pieces, 'coding: none', '\nimport a\n'], 10).map((inner) => `a${inner}`);
  const specWith = (given) => ({
    name: 'probe',
    description: given,
    purpose: 'assist',
    allow: [given],
    rules: [
      { at: 'PreToolUse', when: { projectHas: [given], writes: [given] }, do: { deny: `${given}{match}${given}` } },
      { at: 'PreToolUse', when: { runs: [given] }, do: { useRunner: { runner: given, programs: [given] } } },
      { at: 'Stop', when: { lacks: { field: 'cwd', sections: [given] }, prints: given }, do: { warn: given } },
      { at: 'SessionStart', do: { setEnv: { variables: { A: given }, path: [given] } } },
      { at: 'PreCompact', do: { saveContext: { files: [given] } } },
      { at: 'SessionEnd', do: { scaffold: given } },
    ],
  });
  const texts = ['plain', ...fc.sample(text, 300)];
  const input = JSON.stringify(texts.map((given) => python.emit(specWith(given)).script.toWellFormed()));
  const result = await sandbox().run('python3', ['-W', 'error', '-c', LITERALS_IN], { input });
  expect(result.stderr).toBe('');
  const shapes = result.json().map(([nodes, found], at) => [nodes, found.filter((each) => each === texts[at]).length]);
  expect(shapes[0][1]).toBe(14);
  expect(shapes).toEqual(texts.map(() => shapes[0]));
});

test('a pattern finds the same text as in Node, or is refused', async () => {
  const atoms =
    String.raw`a b é K 1 - . ^ $ \d \D \w \W \s \S \b \B \. \- \/ \A \Z \e \n \x61 \u00e9 \0 \cJ \1 \k<n> \p{L}
    [a-c] [^a] [\w-] [\w-a] [^\W1] [\D] [[a] [a&&b] [+--] [a^] [\]] [\b] [^] [] ] { } {,2} * + ? *? {2} {1,} |
    (a) (a|b) (?:a) (?<n>b) (?=a) (?!a) (?<=a) (?<!\w) (?<=a+) (?<=a|bb)`.split(/\s+/);
  const isValid = (pattern) => {
    try {
      return Boolean(new RegExp(pattern));
    } catch {
      return false;
    }
  };
  const subjects = madeOf([...'aabbABéÉ1٣_- \n\u00a0.[]&,^{}eZ/'], 6);
  const samples = fc.sample(fc.tuple(madeOf(atoms, 3).filter(isValid), fc.boolean(), subjects), 4000);
  const supported = samples.filter(([pattern]) => pythonPattern(pattern) !== undefined);
  const found = await callPython(
    supported.map(([pattern, ignoreCase, text]) => [
      'text_conditions.matches',
      [{ text }, 'text', pythonPattern(pattern, ignoreCase)],
    ]),
  );
  const expected = supported.map(
    ([pattern, ignoreCase, text]) => matches({ text }, 'text', new RegExp(pattern, ignoreCase ? 'i' : '')) ?? null,
  );
  expect(supported.flatMap((each, at) => (found[at] === expected[at] ? [] : [[...each, found[at]]]))).toEqual([]);
  expect(expected.filter(Boolean).length).toBeGreaterThan(400);
  expect(pythonPattern(String.raw`(["']).*\1(?<!a)`)).toBeDefined();
});

test('a glob takes the same files as in Node, on Windows too', async () => {
  const segment = fc.constantFrom('a', 'B', '*', '**', '*.x', 'a*', '?', '[a-b]', '*a*', '.e', '\\[a\\]');
  const glob = fc
    .tuple(
      fc.constantFrom('', '', '/', '!', '~/', '//'),
      fc.array(segment, { minLength: 1, maxLength: 3 }),
      fc.boolean(),
    )
    .map(([start, segments, isFolder]) => start + segments.join('/') + (isFolder ? '/' : ''));
  const file = fc
    .tuple(
      fc.constantFrom('', '', '../', '~/', '/', 'C:\\'),
      fc.array(fc.constantFrom('a', 'b', 'A.x', '.e', '[a]'), { minLength: 1, maxLength: 3 }),
    )
    .map(([start, names]) => start + names.join('/'));
  const place = fc.constantFrom(PLACE, placeAt('c:\\Users\\dev\\app', 'C:\\Users\\dev'));
  const calls = fc
    .sample(fc.tuple(file, place, fc.array(glob, { minLength: 1, maxLength: 3 })), 2000)
    .map(([name, where, globs]) => [write(name), where, globs, []]);
  const found = await callPython(calls.map((args) => ['globs.file_path', args]));
  const differences = calls.flatMap((args, at) =>
    (filePath(...args) ?? null) === found[at]
      ? []
      : `${args[0].tool_input.file_path} ${args[2].join(' ')} ${found[at]}`,
  );
  expect(differences).toEqual([]);
  expect(found.filter(Boolean).length).toBeGreaterThan(200);
});
