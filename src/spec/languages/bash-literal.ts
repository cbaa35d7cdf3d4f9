const escapeControl = (character: string): string =>
  ({ '\n': '\\n', '\t': '\\t' })[character] ??
  [...Buffer.from(character)].map((byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');

/** Any text as one Bash word, on one line. A shell variable cannot hold a NUL, so that is left out. */
export function word(given: string): string {
  const text = given.replaceAll('\0', '');
  if (/^[\w./:=@%+-]+$/.test(text)) return text;
  // These need $'…'. In other quotes, ShellCheck warns about curly quotes, a leading ~ and a final backslash.
  const special = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\u2018-\u201f]|^~|\\$/gu;
  if (text.match(special))
    return `$'${text.replace(/['\\]/g, '\\$&').replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\u2018-\u201f]/gu, escapeControl)}'`;
  return /['`$]/.test(text) ? `"${text.replace(/["`$\\]/g, '\\$&')}"` : `'${text}'`;
}

/** The texts with an expansion between each two, as one word. */
export function joinedBy(expansions: readonly string[], texts: readonly string[]): string {
  if (texts.length === 1) return word(texts[0] ?? '');
  if (texts.some((text) => word(text).startsWith("$'"))) {
    const raw = texts.map((text) => (text ? word(text).replace(/^[\w./:=@%+-]+$/, "$'$&'") : ''));
    return String.raw({ raw }, ...expansions.map((each) => `"${each}"`));
  }
  const raw = texts.map((text) => text.replaceAll('\0', '').replace(/["`$\\]/g, '\\$&'));
  return `"${String.raw({ raw }, ...expansions)}"`;
}

export function call(name: string, ...words: readonly (string | number)[]): string {
  return [name, ...words.map((each) => word(String(each)))].join(' ');
}
