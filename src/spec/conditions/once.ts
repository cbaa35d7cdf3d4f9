import { fingerprint } from '../../support/fingerprint.ts';
import type { ConditionDefinition } from '../definition.ts';
import type { Writer } from '../languages/writer.ts';
import { yes } from '../value-schemas.ts';

/** Rules that say the same share their one time. */
const keyOf = ({ spec, rule }: Writer): string =>
  `${spec.name}-${fingerprint(JSON.stringify(rule.action.argument)).slice(0, 8)}`;

export const once: ConditionDefinition<true> = {
  schema: yes,
  about: 'The rule has not yet acted in this session. A subagent counts as a session of its own.',
  // Last, since checking it uses it up.
  order: 1000,
  words: () => 'it is the first time in the session',
  finds: 'nothing',
  findsNothing: true,
  example: (_, holds) => (holds ? {} : undefined),
  needsProcess: () => 'keeps a record of having acted',
  nodeFunction: { name: 'isFirstTime', module: 'actions/once.ts' },
  node: (_, writer) => writer.call('input', 'place', writer.literal(keyOf(writer))),
  python: (_, writer) => writer.call('is_first_time', 'payload', 'place', writer.literal(keyOf(writer))),
  bash: (_, writer) => writer.call('is_first_time', keyOf(writer)),
};
