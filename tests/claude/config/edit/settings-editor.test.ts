import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SettingsEditor } from '../../../../src/claude/config/edit/settings-editor.ts';

const EVENTS = ['PreToolUse', 'Stop', 'SessionStart'];
const open = (bytes, origins) => new SettingsEditor('project', 'settings.json', bytes, origins);
const parsed = (bytes) => JSON.parse(new TextDecoder().decode(bytes).trim() || '{}');
const entry = (command) => ({ hooks: [{ type: 'command', command }] });

const group = fc.string({ unit: 'grapheme', maxLength: 8 }).map(entry);
const settings = fc.record(
  {
    model: fc.string({ unit: 'grapheme', maxLength: 5 }),
    hooks: fc.dictionary(fc.constantFrom(...EVENTS), fc.array(group, { maxLength: 2 })),
    other: fc.jsonValue({ maxDepth: 2 }),
  },
  { requiredKeys: [] },
);
const gaps = fc.array(fc.constantFrom('', '', ' ', '\t', '\n', '\n  ', '\r\n\t', ' \n\n '), { minLength: 1 });

/** JSON with any white space around its punctuation. */
function ragged(value, spaces) {
  let at = 0;
  const gap = () => spaces[at++ % spaces.length];
  return JSON.stringify(value).replace(/"(?:\\.|[^"\\])*"|[{}[\],:]/g, (token) => gap() + token + gap());
}

const text = fc.oneof(
  fc
    .tuple(settings, fc.constantFrom(0, 2, 4, '\t'), fc.constantFrom('\n', '\r\n'), fc.constantFrom('', '\n', '\n\n'))
    .map(([value, indent, lineEnd, last]) => (JSON.stringify(value, null, indent) + last).replaceAll('\n', lineEnd)),
  fc.tuple(settings, gaps).map(([value, spaces]) => ragged(value, spaces)),
  fc.constantFrom('', '\n', ' \r\n', '{}', '{ }', '{\n}\n', '{"hooks":{"Stop":[1]},"hooks":{}}'),
);
const file = fc.option(
  fc.tuple(fc.constantFrom('', '\uFEFF'), text).map((parts) => Buffer.from(parts.join(''))),
  { nil: undefined },
);
const additions = fc.array(
  fc.tuple(fc.constantFrom(...EVENTS), fc.string({ unit: 'grapheme', maxLength: 5 }), fc.nat()),
  {
    minLength: 1,
    maxLength: 4,
  },
);

function isSubsequence(short, long) {
  let at = 0;
  for (const byte of long) if (byte === short[at]) at += 1;
  return at === short.length;
}

test('adding only inserts, and removing in any order gives back every byte', () => {
  fc.assert(
    fc.property(file, additions, (original, added) => {
      let editor = open(original);
      const expected = parsed(original);
      const ours = added.map(([event, words, order], at) => ({
        event,
        order,
        command: `our hook number ${at} ${words}`,
      }));
      for (const { event, command } of ours) {
        const before = editor.bytes() ?? Buffer.alloc(0);
        editor.insert(['hooks', event], entry(command));
        expected.hooks = { ...expected.hooks, [event]: [...(expected.hooks?.[event] ?? []), entry(command)] };
        expect(parsed(editor.bytes())).toEqual(expected);
        expect(isSubsequence(before, editor.bytes())).toBe(true);
        editor = open(editor.bytes(), editor.origins);
      }
      for (const { event, command } of ours.toSorted((one, other) => one.order - other.order)) {
        const at = parsed(editor.bytes()).hooks[event].findIndex(({ hooks }) => hooks[0].command === command);
        editor.remove(['hooks', event, at]);
        editor = open(editor.bytes(), editor.origins);
      }
      expect(editor.bytes()?.toString()).toBe(original?.toString());
    }),
    { numRuns: 300 },
  );
});

test('new text takes the indentation and line ends of the file', () => {
  const laidOut = (value) => `${JSON.stringify(value, null, '\t')}\n`.replaceAll('\n', '\r\n');
  const editor = open(Buffer.from(laidOut({ model: 'opus' })));
  editor.insert(['hooks', 'Stop'], entry('true'));
  expect(editor.bytes().toString()).toBe(laidOut({ model: 'opus', hooks: { Stop: [entry('true')] } }));
});

test('bytes that are not UTF-8, and the spelling of numbers and escapes, survive', () => {
  const start = Buffer.from('{"a": "caf\xE9 \\u00e9", "b": [1,2], "c": 1.50e3', 'latin1');
  const editor = open(Buffer.concat([start, Buffer.from('}')]));
  editor.insert(['hooks', 'Stop'], entry('true'));
  expect(editor.bytes().subarray(0, start.length)).toEqual(start);
});

test.each([
  ['{\n  "a": 1,\n}', /settings\.json:2: .*comma/],
  ['{\n\n  // mine\n  "a": 1\n}', /settings\.json:3: .*comment/],
  ['{\n  "hooks": []\n}', /settings\.json:2: hooks must be an object/],
  ['{"hooks": {\n"Stop": {}}}', /settings\.json:2: hooks\.Stop must be a list/],
  ['[]', /settings\.json:1: .*object/],
])('%j is refused with its line and cause', (content, message) => {
  expect(() => open(Buffer.from(content)).insert(['hooks', 'Stop'], entry('true'))).toThrow(message);
});
