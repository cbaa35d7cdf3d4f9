// Just enough reading of a regular expression to judge its alternatives one by one.

const TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]|./gs;

/** The source split at each `|` outside groups. None if its brackets do not pair up from left to right. */
function splitAtTop(source: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [token] of source.matchAll(TOKEN)) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (depth < 0) return [];
    if (token === '|' && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts;
}

/** The alternatives of a valid expression, each one valid alone: `^(a|b)$` gives `^a$` and `^b$`. */
export function alternativesOf(source: string): string[] {
  if (/\\[1-9k]/.test(source)) return [source];
  return splitAtTop(source).flatMap((part) => {
    const [, start, inside = '', end] = /^(\^?)\((?:\?:|(?!\?))(.*)\)(\$?)$/s.exec(part) ?? [];
    const inner = start === undefined ? [] : splitAtTop(inside);
    return inner.length > 0 ? inner.map((each) => start + each + end) : [part];
  });
}

/** What is left without classes, optional characters and groups that offer a choice: text that a match must hold. */
export function requiredText(source: string): string {
  return source
    .replace(TOKEN, (token) => (token.startsWith('[') ? '.' : token))
    .replace(/(?<!\\)\((\?[=!<].*|.*\|.*)\)|(?<!\\)\(.*\)[?*{]/s, '')
    .replace(/\\?.([?*]|\{[\d,]+\})/gs, '');
}
