// jq's functions. Each is a method of its input, and `empty` is the value NOTHING.
import { fromJson, toJson } from '../operations.ts';
import { constant, derived, literal, NOTHING, not, outside, unknown } from '../values.ts';
import { reworded } from './common-methods.ts';
import { exit } from './errors.ts';
import { byName, type Library, type Method } from './run.ts';
import { environmentVariable, writeTo } from './streams.ts';

const METHODS: Record<string, Method> = {
  empty: () => NOTHING,
  not,
  select: (self, { args }, { machine }) => machine.flow.branch(args[0] ?? unknown(), () => self),
  'tostring @text values strings objects': (self) => self,
  'tojson @json': (self, _, { machine }) => toJson(machine, self),
  fromjson: fromJson,
  'ascii_downcase ascii_upcase ltrimstr rtrimstr sub gsub split join has type length [] @sh': reworded,
  'test contains startswith endswith inside match any all IN index': (self, { args }) =>
    derived([self, ...args], 'match'),
  'halt_error error'(self, call, run) {
    const isHalt = /^\d+$/.test(literal(call.args[0]) ?? '');
    writeTo(run, outside('stderr'), isHalt ? self : (call.args[0] ?? self), call);
    return exit(run, isHalt ? (call.args[0] ?? unknown()) : constant(5), call.at);
  },
  'input inputs': (_, __, { machine }) => machine.unseen(),
};

export const JQ: Library = {
  language: 'jq',
  functions: new Map(),
  methods: byName(METHODS),
  meaningOf(name, at, run) {
    const variable = /^(?:env|\$ENV)\.(\w+)$/.exec(name)?.[1];
    return variable ? environmentVariable(run, variable, at, false) : undefined;
  },
  isStandard: () => true,
  isGlobal: () => true,
  import: () => unknown(),
};
