import table from '../secret-patterns.json' with { type: 'json' };

/** Each level includes those before it: certain secrets, then what messages hide, then what logs hide. */
export type Strictness = 'block' | 'hide' | 'log';
type Row = (typeof table.patterns)[number];

export interface FoundSecret {
  /** Such as "a GitHub token". */
  kind: string;
  value: string;
}

const USES: Readonly<Record<Strictness, string>> = { block: 'block', hide: 'block hide', log: 'block hide log' };

/** Group 1 is the text before the secret, and group 2 the secret. */
export function sourceOf({ before = '', pattern }: Row): string {
  const parts: Readonly<Record<string, string>> = table.parts;
  return `(${before})(${pattern})`.replace(/<[A-Z]+>/g, (part) => parts[part] as string);
}

/** Only the patterns whose keyword is in the text, since compiling them all takes milliseconds. */
export function patternsFor(text: string, strictness: Strictness): [kind: string, expression: RegExp, use: string][] {
  const lowerCase = text.toLowerCase();
  return table.patterns
    .filter(({ use }) => USES[strictness].includes(use))
    .filter(({ hints, ignoreCase }) => hints.split(' ').some((hint) => (ignoreCase ? lowerCase : text).includes(hint)))
    .map((row) => [row.name, new RegExp(sourceOf(row), row.ignoreCase ? 'gi' : 'g'), row.use]);
}

export function replaceSecrets(text: string, strictness: Strictness, replace: (secret: string) => string): string {
  return patternsFor(text, strictness).reduce(
    (result, [, expression]) => result.replace(expression, (_, before, secret) => before + replace(secret)),
    text,
  );
}

/** For logs: removes keys and tokens, random words, and any value that its name or position marks as a secret. */
export function redact(text: string): string {
  return replaceSecrets(text, 'log', () => '[redacted]');
}

/** The surest first, and without placeholders such as AWS's example key. */
export function* secretsIn(text: string, strictness: Strictness): Generator<FoundSecret> {
  for (const [kind, expression] of patternsFor(text, strictness)) {
    for (const [, , value = ''] of text.matchAll(expression))
      if (!value.match(table.placeholder)) yield { kind, value };
  }
}
