import * as v from 'valibot';
import { parseDocument } from '../support/parse-document.ts';
import { readText } from '../support/read-text.ts';

const ProjectOptions = v.strictObject({
  version: v.optional(v.literal(1)),
  ignore: v.optional(v.array(v.string()), []),
});

export const readOptions = (file: string): { ignore: string[] } =>
  parseDocument(file, readText(file).trim() || '{}', ProjectOptions);
