import { redact, replaceSecrets } from '../../runtime/node/secrets.ts';
import table from '../../runtime/secret-patterns.json' with { type: 'json' };

const PROBE = '=a1b2';
const namesSecret = (name: unknown): boolean => typeof name === 'string' && !redact(name + PROBE).endsWith(PROBE);

/** A fake secret of the same shape: the same public prefix, length, and positions of letters and digits. */
export function madeUp(secret: string): string {
  const prefixes = table.patterns
    .filter(({ use, ignoreCase }) => use === 'block' && !ignoreCase)
    .flatMap(({ hints }) => hints.split(' '))
    .sort((a, b) => b.length - a.length)
    .map((hint) => hint.replaceAll('.', '\\.'));
  const keptOrChanged = new RegExp(`(-----[A-Z ]+-----|\\\\[nrt]|${prefixes.join('|')})|[^\\s"'_.:/+=@~\\\\-]`, 'gu');
  return secret.replace(keptOrChanged, (character, kept: string | undefined, at: number) => {
    const alphabet = /\d/.test(character) ? '234567' : /[A-Z]/.test(character) ? 'AACDEF' : 'abcdef';
    return kept ?? alphabet.charAt(at % alphabet.length);
  });
}

/** A copy of a value without its secrets: those inside texts, and whatever a key or a flag names like one. */
export function redacted<T>(value: T, replace: (secret: string) => string = () => '[redacted]'): T {
  const copy = (item: unknown, isSecret: boolean): unknown => {
    if (typeof item === 'string') return isSecret ? replace(item) : replaceSecrets(item, 'log', replace);
    if (typeof item === 'number') return isSecret ? 0 : item;
    if (typeof item !== 'object' || item === null) return item;
    if (Array.isArray(item))
      return item.map((each, at) =>
        copy(each, isSecret || (namesSecret(item[at - 1]) && /^-[\w-]+$/.test(item[at - 1]))),
      );
    const { name, key } = item as Record<string, unknown>;
    return Object.fromEntries(
      Object.entries(item).map(([field, each]) => [
        replaceSecrets(field, 'hide', replace),
        copy(each, isSecret || namesSecret(field) || (field === 'value' && [name, key].some(namesSecret))),
      ]),
    );
  };
  return copy(value, false) as T;
}
