import * as v from 'valibot';

/** An optional field, with the sentence that the published JSON Schema and the docs show for it. */
export function about<Schema extends v.GenericSchema>(
  schema: Schema,
  description: string,
): v.OptionalSchema<Schema, undefined> {
  return v.optional(v.pipe(schema, v.description(description)) as unknown as Schema);
}
