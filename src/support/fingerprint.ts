import { createHash } from 'node:crypto';

/** The same for a checkout with other line ends or a byte-order mark. */
export function fingerprint(content: Buffer | string): string {
  const text = content.toString().replace(/^\uFEFF|\r(?=\n)/g, '');
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}
