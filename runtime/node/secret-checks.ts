// Most texts hold no pattern's hint, and for those the table of secrets is not loaded.
import { HINTS } from './secret-hints.generated.ts';
import { replaceSecrets, secretsIn } from './secrets.ts';

function mayHoldSecret(text: string): boolean {
  const holds = (searched: string, hints: string): boolean => hints.split(' ').some((hint) => searched.includes(hint));
  return holds(text, HINTS.exact) || holds(text.toLowerCase(), HINTS.anyCase);
}

/** For messages: removes keys and tokens, but spares code such as `token: string` in a linter's output. */
export function hideSecrets(text: string): string {
  return mayHoldSecret(text) ? replaceSecrets(text, 'hide', () => '[redacted]') : text;
}

/** The kind of the first certain secret in `text`, such as "a GitHub token". Never the secret itself. */
export function findSecret(text: string, isKnown: (secret: string) => boolean = () => false): string | undefined {
  if (!mayHoldSecret(text)) return undefined;
  for (const { kind, value } of secretsIn(text, 'block')) if (!isKnown(value)) return kind;
  return undefined;
}
