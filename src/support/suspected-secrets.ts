// Secrets in commands and settings, by shape, name and position.
import { type FoundSecret, replaceSecrets, secretsIn } from '../../runtime/node/secrets.ts';

/** Placeholders and other harmless values. Logs redact these too, but they are no reason to refuse a hook or to hide its text. */
const HARMLESS = [
  /^(?:.{0,3}|[\d.,]{1,5}|true|false|none|null)$/i,
  /^(?:[$<?]|\{\w+\}|\.{0,2}\/[\w.-]+\/|\.{1,2}\/|~\/)|^[\w./-]+\.(?:pem|key|crt|json|ya?ml|toml|txt|[jt]s|py|sh)$/,
  /^(?:[a-z]{1,12}[_.: -])*(?:test(?:ing)?|dummy|fake|example|placeholder|changeme|insecure|unused|dev|local|ci)(?:key|pass|password|secret|token)?(?:[_.: -][a-z]{1,12})*\d{0,4}$/i,
  /^(?:(?:postgres|root|admin|guest|user|password|pass|secret|token|key|minioadmin)[:_-]?){1,2}$/i,
];
const UUID_IN_ADDRESS = /(?<=https?:\/\/[^\s"']{1,300})[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;

export function suspectsIn(text: string): FoundSecret[] {
  const found = [...secretsIn(text, 'log')].filter(({ kind, value }) => {
    const bare = value.replace(/^["']|["']$/g, '');
    const isCommit = /\bgit\s/.test(text) && /^(?:[\da-f]{33}|[\da-f]{40})$/.test(value) && /hash|random/.test(kind);
    const isTask = kind === 'a named secret' && /^[a-z:/_-]+$/.test(value) && text.includes(`:${value}`);
    const isSentence = /^[A-Z][a-z]+$/.test(value) && text.includes(`: ${value} `);
    return (
      !isCommit &&
      !isTask &&
      !isSentence &&
      !/^(?:\w+ )?\$/.test(bare) &&
      !HARMLESS.some((pattern) => pattern.test(bare))
    );
  });
  const keys = text.match(UUID_IN_ADDRESS) ?? [];
  return [...found, ...keys.map((value) => ({ kind: 'a key in an address', value }))];
}

/** For showing commands and settings. A file's path stays whole, however random its names look. */
export function withoutSecrets(text: string, mask: (secret: string) => string = () => '[redacted]'): string {
  return replaceSecrets(text, 'hide', mask).replace(/.+/g, (line) => {
    const paths = line.split(/[\s"']/).filter((word) => /^[^:]*\/|^\w:\\/.test(word));
    return suspectsIn(line)
      .filter(
        ({ kind, value }) =>
          !(/hash|random/.test(kind) && paths.some((path) => path !== value && path.includes(value))),
      )
      .reduce((rest, { value }) => rest.replaceAll(value.replace(/^\\?["']|\\?["',]+$/g, '') || value, mask), line);
  });
}
