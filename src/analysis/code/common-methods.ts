// Methods of text and lists, under their Python and their JavaScript names.
import type { Value } from '../values.ts';
import { concat, derived, list, literal, mapOptions, NOTHING, testResult, trimmed, unique } from '../values.ts';
import type { Builtin, Method } from './run-state.ts';

export const first: Builtin = ({ args }) => args[0] ?? NOTHING;

/** The result of a string method that keeps empty text empty, and other text not. */
export const transformedText = (value: Value): Value => derived([value], 'present');

export function joinedItems(items: Value, separator: Value): Value {
  if (items.kind !== 'list') return transformedText(items);
  // The payload is read as one chunk.
  if (items.items.length === 1 && items.items[0]?.kind === 'json') return items.items[0];
  if (items.open) return derived([items]);
  return concat(items.items.flatMap((item, index) => (index > 0 ? [separator, item] : [item])));
}

const isWholePayload = (value: Value): value is Value & { kind: 'json' } =>
  value.kind === 'json' && value.of.kind === 'field' && value.of.path.length === 0;

const addItems: Method = (self, { args }, { state }) => {
  if (self.kind !== 'list') return undefined;
  self.items = [...self.items, ...args.map((arg) => (arg.kind === 'list' ? derived([arg]) : arg))].slice(0, 50);
  self.from = unique([...self.from, ...state.flow.when.flatMap(({ from }) => from)]);
  self.open = true;
  return NOTHING;
};

export const changeItems: Method = (self) => {
  if (self.kind === 'list' || self.kind === 'object') self.open = true;
  return undefined;
};

export const COMMON_METHODS: Record<string, Method> = {
  'strip rstrip lstrip trim trimEnd trimStart': (self, { args }) =>
    args.length > 0 && self.kind !== 'json' ? transformedText(self) : trimmed(self),
  'decode encode toString': (self) => self,
  'replace replaceAll removeprefix'(self, { args }) {
    if (args.some(({ kind }) => kind === 'function')) return undefined;
    // Taking out a byte-order mark or a line end leaves the same JSON.
    return self.kind === 'json' && !/[a-z]/i.test(literal(args[1]) ?? '') ? self : transformedText(self);
  },
  'lower upper casefold toLowerCase toUpperCase normalize expanduser as_posix substring': transformedText,
  'split splitlines': (self) => (self.kind === 'json' ? list([self]) : transformedText(self)),
  'startswith startsWith': (self, { args, at }, { state }) => {
    const prefixes = args[0]?.kind === 'list' ? args[0].items : args.slice(0, 1);
    const tests = prefixes.map((prefix) =>
      mapOptions(prefix, (one) =>
        isWholePayload(self)
          ? state.noteComparison(self.of, one, at, 'quoted')
          : state.noteComparison(self, one, at, 'prefix'),
      ),
    );
    return testResult(tests);
  },
  'endswith endsWith test': (self, { args }) => testResult([self, ...args]),
  'append push add extend unshift': addItems,
  'pop shift remove insert splice clear': changeItems,
};
