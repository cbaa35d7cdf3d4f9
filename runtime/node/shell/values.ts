// Commands are analysed, not run, so some text is unknown. It is represented in strings by a marker made of Unicode
// noncharacters, which survives quoting, word splitting and being parsed again by `sh -c` or `eval`.

const OPEN = '\uFDD0';
const MARKER = /\uFDD0([vnosd])(\w*)\uFDD1/g;
const marker = (kind: string, name: string): string => `${OPEN}${kind}${name.slice(0, 64).replace(/\W/g, '_')}\uFDD1`;

/** A variable that the command line does not set. It may be empty. */
export const unknownVariable = (name: string): string => marker('v', name);
/** What a program prints. It may be empty. */
export const unknownOutput = (program: string): string => marker('o', program);
/** Unknown, but not empty. */
export const SOMETHING = marker('s', '');
/** What the command at this index of the walk fetched from the network. */
export const downloadedBy = (index: number): string => marker('d', String(index));

export const isKnown = (value: string): boolean => !value.includes(OPEN);
export const firstDownload = (value: string): string | undefined => /\uFDD0d\d+\uFDD1/.exec(value)?.[0];

/** The index of the command that fetched this value, when the value is nothing but a download. */
export function downloaderOf(value: string): number | undefined {
  const index = /^\uFDD0d(\d+)\uFDD1$/.exec(value)?.[1];
  return index === undefined ? undefined : Number(index);
}

/** The value if everything that may be empty is. */
export const emptied = (value: string): string => value.replace(/\uFDD0[vo]\w*\uFDD1/g, '');
/** The value if nothing in it is empty. */
export const filled = (value: string): string =>
  value.replaceAll(`${OPEN}v`, `${OPEN}n`).replaceAll(`${OPEN}o`, `${OPEN}s`);

const SPECIAL = ' \'"()&;$|<>{}#`';
const FIRST_SEAL = 0xfdd2;

/** Keeps one of the machine's own paths in one piece, so that a verdict does not depend on a space in it. */
export function sealed(path: string): string {
  return path.replace(/[ '"()&;$|<>{}#`]/g, (char) => String.fromCharCode(FIRST_SEAL + SPECIAL.indexOf(char)));
}

export const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

export function unsealed(value: string): string {
  return value.replace(/[\uFDD2-\uFDEF]/g, (char) => SPECIAL[char.charCodeAt(0) - FIRST_SEAL] ?? char);
}

/** The value for people to read: an unknown variable is `${NAME}`, other unknown text `$(…)`. */
export function shown(value: string): string {
  return unsealed(value).replace(MARKER, (_, kind, name) => ('vn'.includes(kind) ? `\${${name}}` : '$(…)'));
}

/** `shown`, cut to a length that fits a message. */
export function excerpt(value: string): string {
  return value.length > 300 ? `${shown(value.slice(0, 300))}…` : shown(value);
}
