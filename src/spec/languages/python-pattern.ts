// A spec's patterns are JavaScript's. Python reads some of the same syntax in another way, or rejects it.

/** The escapes that mean more in Python, where they also take other alphabets' letters and digits. */
const MEMBERS: Readonly<Record<string, string>> = {
  d: '0-9',
  w: 'A-Za-z0-9_',
  D: '\\x00-/:-\\U0010ffff',
  W: '\\x00-/:-@\\[-^`{-\\U0010ffff',
};
const OUTSIDE_CLASS: Readonly<Record<string, string>> = {
  '\\d': '[0-9]',
  '\\D': '[^0-9]',
  '\\w': '[A-Za-z0-9_]',
  '\\W': '[^A-Za-z0-9_]',
  '\\b': '(?a:\\b)',
  '\\B': '(?!(?a:\\b))',
  // Python's `$` also matches before a final line break.
  $: '\\Z',
  '{': '\\{',
  '[]': '(?!)',
  '[^]': '[\\s\\S]',
};
const ESCAPE = String.raw`\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|c[a-zA-Z]|\d+|[^])`;
const TOKENS = new RegExp(
  String.raw`\\k<\w+>|${ESCAPE}|\[(?:\\[^]|[^\]])*\]|\(\?(?:<?[=!]|:|<[^>]*>|[\w-]+:)|\{\d+(?:,\d*)?\}|[^]`,
  'g',
);
const CLASS_MEMBERS = new RegExp(`(${ESCAPE}|[^])(?:-(${ESCAPE}|[^]))?`, 'g');
/** Octal and control escapes, halves of a character, and flags or names of groups that Python 3.9 lacks. */
const FOREIGN = /^(\\(c|0\d|u[dD][89a-fA-F])|\(\?[\w-]+:$|\(\?<.*[^\w>=!])/;

/** JavaScript takes an escaped letter with no meaning for the letter. */
function withoutIdleEscape(token: string): string {
  return /^\\[a-zA-Z]$/.test(token) && !/[bfnrstvS]/.test(token) ? token.slice(1) : token.replace(/^\\0$/, '\\x00');
}

function classOf(token: string): string | undefined {
  const opening = token.startsWith('[^') ? '[^' : '[';
  const members = [...token.slice(opening.length, -1).matchAll(CLASS_MEMBERS)].map(([, ...ends]) =>
    ends.filter(Boolean),
  );
  if (members.flat().some((end) => FOREIGN.test(end) || /^\\[1-9]|[\ud800-\udfff]/.test(end))) return undefined;
  const spelled = (end: string): string =>
    MEMBERS[end.slice(1)] ?? withoutIdleEscape(end).replace(/^[[&|~^-]$/, '\\$&');
  const isRange = (ends: string[]): boolean => !ends.some((end) => /^\\[dsw]$/i.test(end));
  return `${opening}${members.map((ends) => ends.map(spelled).join(isRange(ends) ? '-' : '\\-')).join('')}]`;
}

/** Whether the pattern refers only to groups that have closed, and looks behind only by a fixed length. */
function hasPlainGroups(tokens: readonly string[]): boolean {
  const open: { token: string; number: number }[] = [];
  const closed = new Set<string>();
  let groups = 0;
  return tokens.every((token) => {
    if (token.startsWith('(')) open.push({ token, number: /^\((\?<\w+>)?$/.test(token) ? ++groups : 0 });
    const group = token === ')' && open.pop();
    if (group) closed.add(`\\${group.number}`).add(`\\k${group.token.slice(2)}`);
    const isReference = /^\\([1-9]|k<)/.test(token);
    const looksBehind = open.some((each) => /^\(\?<[=!]/.test(each.token));
    if (looksBehind && (isReference || /^([*+?|]|\{\d+,.*)$/.test(token))) return false;
    return !isReference || closed.has(token);
  });
}

/** The pattern for Python's `re`, or undefined if that has no way to say the same. */
export function pythonPattern(
  pattern: string,
  ignoreCase: boolean = false,
  byLine: boolean = false,
): string | undefined {
  const tokens = pattern.match(TOKENS) ?? [];
  const spelled = tokens.map((token) => {
    if (byLine && /^[$^]$/.test(token)) return `(?m:${token})`;
    if (Object.hasOwn(OUTSIDE_CLASS, token)) return OUTSIDE_CLASS[token];
    if (FOREIGN.test(token)) return undefined;
    if (token.startsWith('[')) return classOf(token);
    return withoutIdleEscape(token)
      .replace(/^\(\?<(?=\w)/, '(?P<')
      .replace(/^\\k<(\w+)>$/, '(?P=$1)');
  });
  if (spelled.includes(undefined) || !hasPlainGroups(tokens)) return undefined;
  return (ignoreCase ? '(?i)' : '') + spelled.join('');
}
