import { shellQuoted } from '../../runtime/node/text.ts';

/** Any text as one argument for a POSIX shell, in quotes only if it needs them. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : shellQuoted(text);
}
