import { toJsonSchema } from '@valibot/to-json-schema';
import type { GenericSchema } from 'valibot';
import { caseFileSchema } from '../../src/cases/case-schema.ts';
import { specSchema } from '../../src/spec/schema.ts';

function schemaText(title: string, schema: GenericSchema): string {
  // A `check` is code, which JSON Schema cannot hold. The only one says that a rule has exactly one action.
  const json = toJsonSchema(schema, {
    overrideAction: ({ valibotAction, jsonSchema }) =>
      valibotAction.type === 'check' ? { ...jsonSchema, minProperties: 1, maxProperties: 1 } : undefined,
  });
  return `${JSON.stringify({ title, ...json }, null, 2)}\n`;
}

export function pages(): Record<string, string> {
  return {
    'schemas/spec.schema.json': schemaText('Hookwright hook spec', specSchema),
    'schemas/cases.schema.json': schemaText('Hookwright case file', caseFileSchema),
  };
}
