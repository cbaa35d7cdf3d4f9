// jq's functions. Each is a method of its input, and `empty` is the value NOTHING.
import { fromJson, toJson } from '../value-operations.ts';
import { constant, derived, external, literal, NOTHING, not, unknown } from '../values.ts';
import { transformedText } from './common-methods.ts';
import { exit } from './exceptions.ts';
import { byName, type Library, type Method } from './run-state.ts';
import { environmentVariable, writeTo } from './streams.ts';

const METHODS: Record<string, Method> = {
  empty: () => NOTHING,
  not,
  select: (self, { args }, { state }) => state.flow.branch(args[0] ?? unknown(), () => self),
  'tostring @text values strings objects': (self) => self,
  'tojson @json': (self, _, { state }) => toJson(state, self),
  fromjson: fromJson,
  'ascii_downcase ascii_upcase ltrimstr rtrimstr sub gsub split join has type length [] @sh': transformedText,
  'test contains startswith endswith inside match any all IN index': (self, { args }) =>
    derived([self, ...args], 'match'),
  'halt_error error'(self, call, run) {
    const isHalt = /^\d+$/.test(literal(call.args[0]) ?? '');
    writeTo(run, external('stderr'), isHalt ? self : (call.args[0] ?? self), call);
    return exit(run, isHalt ? (call.args[0] ?? unknown()) : constant(5), call.at);
  },
  'input inputs': (_, __, { state }) => state.unknownCode(),
};

export const JQ: Library = {
  language: 'jq',
  functions: new Map(),
  methods: byName(METHODS),
  resolveName(name, at, run) {
    const variable = /^(?:env|\$ENV)\.(\w+)$/.exec(name)?.[1];
    return variable ? environmentVariable(run, variable, at, false) : undefined;
  },
  isStandard: () => true,
  isGlobal: () => true,
  import: () => unknown(),
};
