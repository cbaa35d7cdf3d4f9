// Small set-ups, rewritten from public bug reports and repositories, and model-labelled. `broken` and `working` each map
// paths to texts: a fault and its repair, or only one of the two.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { validate } from '../../../src/validate/validate.ts';
import { projectOf } from './project.ts';

export const SETUPS = readFileSync(join(import.meta.dirname, '../../fixtures/setups.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

/** What `validate .` finds in a repository with these files. */
export async function findingsUnder(tree) {
  const { site } = projectOf(tree);
  return (await validate({ site, paths: [site.projectDir] })).findings;
}
