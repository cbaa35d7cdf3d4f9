import type { Repository } from '../repository/read-repository.ts';
import { languagesFor } from '../spec/languages/index.ts';
import type { LanguageName } from '../spec/languages/language.ts';
import type { Spec } from '../spec/schema.ts';

/** Node, unless the team evidently has another runtime and no Node, and the hook can be written for that. */
export function chooseLanguage(spec: Spec, { runtime }: Repository): LanguageName {
  return runtime === 'python' && languagesFor(spec).includes('python') ? 'python' : 'node';
}
