import table from '../secret-patterns.json' with { type: 'json' };

type Use = 'block' | 'hide' | 'log';

interface SecretPattern {
  use: string;
  name: string;
  /** Group 1 is the text before the secret, and group 2 the secret. */
  expression: RegExp;
}

let compiled: SecretPattern[] | undefined;

function patternsFor(...uses: Use[]): SecretPattern[] {
  compiled ??= table.patterns.map(({ use, name, before = '', pattern, ignoreCase }) => ({
    use,
    name,
    expression: new RegExp(`(${before})(${pattern})`, ignoreCase ? 'gi' : 'g'),
  }));
  return compiled.filter(({ use }) => uses.includes(use as Use));
}

function replaceAll(text: string, patterns: SecretPattern[]): string {
  return patterns.reduce((result, { expression }) => result.replace(expression, '$1[redacted]'), text);
}

/** For logs: removes keys, tokens, and any value that is named like a secret. */
export function redact(text: string): string {
  return replaceAll(text, patternsFor('block', 'hide', 'log'));
}

/** For messages: removes keys and tokens, but spares code such as `token: string` in a linter's output. */
export function hideSecrets(text: string): string {
  return replaceAll(text, patternsFor('block', 'hide'));
}

/** The kind of the first certain secret in `text`, such as "a GitHub token". Never the secret itself. */
export function findSecret(text: string, isKnown: (secret: string) => boolean = () => false): string | undefined {
  const placeholder = new RegExp(table.placeholder);
  for (const { name, expression } of patternsFor('block')) {
    for (const [, , secret = ''] of text.matchAll(expression)) {
      if (!placeholder.test(secret) && !isKnown(secret)) return name;
    }
  }
  return undefined;
}
