import { parseDocument } from '../support/parse-document.ts';
import { MEGABYTE, readText } from '../support/read-text.ts';
import { UserError } from '../support/user-error.ts';
import { checkSpec } from './check.ts';
import { type Spec, specSchema } from './schema.ts';

/** Reads and checks a spec in YAML or JSON. `-` is stdin. */
export function readSpec(file: string): Spec {
  const label = file === '-' ? 'stdin' : file;
  const spec = parseDocument(label, readText(file, MEGABYTE), specSchema);
  try {
    checkSpec(spec);
  } catch (error) {
    throw error instanceof UserError ? new UserError(error.message.replace(/^/gm, () => `${label}: `)) : error;
  }
  return spec;
}
