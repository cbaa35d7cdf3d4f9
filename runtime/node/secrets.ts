import table from '../secret-patterns.json' with { type: 'json' };

type Use = 'block' | 'hide' | 'log';

interface SecretPattern {
  name: string;
  /** Group 1 is the text before the secret, and group 2 the secret. */
  expression: RegExp;
}

/** Only those with a hint in the text, since compiling them all takes milliseconds. */
function patternsFor(text: string, ...uses: Use[]): SecretPattern[] {
  const lowerCase = text.toLowerCase();
  return table.patterns
    .filter(({ use }) => uses.includes(use as Use))
    .filter(({ hints, ignoreCase }) => hints.split(' ').some((hint) => (ignoreCase ? lowerCase : text).includes(hint)))
    .map(({ name, before = '', pattern, ignoreCase }) => ({
      name,
      expression: new RegExp(`(${before})(${pattern})`, ignoreCase ? 'gi' : 'g'),
    }));
}

function replaceAll(text: string, ...uses: Use[]): string {
  return patternsFor(text, ...uses).reduce(
    (result, { expression }) => result.replace(expression, '$1[redacted]'),
    text,
  );
}

/** For logs: removes keys, tokens, and any value that is named like a secret. */
export function redact(text: string): string {
  return replaceAll(text, 'block', 'hide', 'log');
}

/** For messages: removes keys and tokens, but spares code such as `token: string` in a linter's output. */
export function hideSecrets(text: string): string {
  return replaceAll(text, 'block', 'hide');
}

/** The kind of the first certain secret in `text`, such as "a GitHub token". Never the secret itself. */
export function findSecret(text: string, isKnown: (secret: string) => boolean = () => false): string | undefined {
  const placeholder = new RegExp(table.placeholder);
  for (const { name, expression } of patternsFor(text, 'block')) {
    for (const [, , secret = ''] of text.matchAll(expression)) {
      if (!placeholder.test(secret) && !isKnown(secret)) return name;
    }
  }
  return undefined;
}
