import { stringify } from 'yaml';
import { UserError } from '../../support/user-error.ts';
import { scriptEntries } from '../rules.ts';
import type { Spec } from '../schema.ts';
import { bash } from './bash.ts';
import { LANGUAGE_NAMES, type Language, type LanguageName } from './language.ts';
import { nearestInBash } from './nearest-in-bash.ts';
import { node } from './node.ts';
import { python } from './python.ts';
import { typescript } from './typescript.ts';

const LANGUAGES: Readonly<Record<LanguageName, Language>> = { node, ts: typescript, python, bash };

/** What in the spec a language cannot do in full, each in a few words. */
function unsupportedIn(spec: Spec, language: LanguageName): string[] {
  const rules = scriptEntries(spec).flatMap((entry) => entry.rules);
  const refusals = rules
    .flatMap(({ conditions, action }) => [...conditions, action])
    .flatMap(({ definition, argument }) => {
      if (language === 'node' || language === 'ts') return [];
      const code = definition[language];
      return typeof code === 'function' ? definition.unsupported?.(argument, language) || [] : code.unsupported;
    });
  return [...new Set([...refusals, ...(LANGUAGES[language].unsupported?.(spec) ?? [])])];
}

/** The languages that can do all that the spec asks. Where Node can, so can TypeScript, which is never proposed. */
export function languagesFor(spec: Spec): LanguageName[] {
  return LANGUAGE_NAMES.filter((name) => name !== 'ts' && unsupportedIn(spec, name).length === 0);
}

function offerInBash(given: Spec): string {
  const { spec, losses } = nearestInBash(given);
  if (unsupportedIn(spec, 'bash').length > 0) return '';
  return `\nThe nearest spec that Bash can serve ${losses.join('; it ')}. For \`add --spec\`:\n\n${stringify(spec, { lineWidth: 0 }).trimEnd()}`;
}

/** The language's emitter. Throws if it cannot do all that the spec asks. */
export function languageFor(spec: Spec, name: LanguageName): Language {
  const missing = unsupportedIn(spec, name);
  if (missing.length === 0) return LANGUAGES[name];
  const instead = languagesFor(spec)
    .map((other) => `--lang ${other}`)
    .join(' or ');
  throw new UserError(
    `${spec.name} cannot be written in ${name}, which has no support for ${missing.join(' or ')}. Use ${instead}.${name === 'bash' ? offerInBash(spec) : ''}`,
  );
}
