const LETTERS: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', '\\': '\\' };

/** Reads the backslashes that Python and `printf` share. `plain` lists the characters that then stand for themselves. */
export function unescaped(text: string, plain: string = ''): string {
  return text.replace(/\\(?:([0-7]{1,3})|x([\da-fA-F]{2})|(.))/gs, (whole, octal, hex, letter) => {
    if (letter === undefined) return String.fromCharCode(Number.parseInt(octal ?? hex, octal ? 8 : 16));
    return LETTERS[letter] ?? (plain.includes(letter) ? letter.trim() : whole);
  });
}
