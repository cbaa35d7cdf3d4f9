import { UserError } from '../../support/user-error.ts';
import type { Spec } from '../schema.ts';
import { bash } from './bash.ts';
import { LANGUAGE_NAMES, type Language, type LanguageName } from './language.ts';
import { node } from './node.ts';
import { python } from './python.ts';

const LANGUAGES: Readonly<Record<LanguageName, Language>> = { node, python, bash };

/** The languages that can do all that the spec asks. */
export function languagesFor(spec: Spec): LanguageName[] {
  return LANGUAGE_NAMES.filter((name) => LANGUAGES[name].unsupported(spec).length === 0);
}

/** The language, or a refusal if it could only do something weaker. */
export function languageFor(spec: Spec, name: LanguageName): Language {
  const language = LANGUAGES[name];
  const missing = language.unsupported(spec);
  if (missing.length === 0) return language;
  const instead = languagesFor(spec)
    .map((other) => `--lang ${other}`)
    .join(' or ');
  throw new UserError(
    `${spec.name} cannot be written in ${name}, which has no support for ${missing.join(' or ')}. Use ${instead}.`,
  );
}
