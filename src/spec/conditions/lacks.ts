import * as v from 'valibot';
import { listed } from '../../support/listed.ts';
import type { ConditionDefinition } from '../definition.ts';
import { withField } from '../derive/examples.ts';
import { field, list } from '../value-schemas.ts';

export const lacks: ConditionDefinition<{ field: string; sections: string[] }> = {
  schema: v.strictObject({ field, sections: list }),
  about: 'A payload field has no heading for some of these sections.',
  order: 40,
  words: ({ field, sections }) => `${field} has no section ${listed(sections)}`,
  finds: 'the missing sections',
  field: ({ field }) => field,
  example: ({ field, sections }, holds) =>
    withField(field, holds ? 'Done.' : sections.map((section) => `## ${section}\nSome text.`).join('\n')),
  nodeFunction: { name: 'lacks', module: 'text-conditions.ts' },
  node: ({ field, sections }, { call, literal }) => call('input', literal(field), literal(sections)),
  python: ({ field, sections }, { call, literal }) => call('lacks', 'payload', literal(field), literal(sections)),
  bash: ({ field, sections }, { call }) => call('lacks', field, ...sections),
};
