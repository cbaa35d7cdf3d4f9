const INLINE_LIST_WIDTH = 60;

function escaped(text: string): string {
  return JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\(.)/g, (whole, character) => (character === '"' ? '"' : whole))
    .replace(/[\u007f-\u009f\u2028\u2029\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** A value as JavaScript source. A long list gets a line for each item. */
export function literal(value: unknown): string {
  if (typeof value === 'string') return `'${escaped(value).replaceAll("'", "\\'")}'`;
  if (Array.isArray(value)) {
    const items = value.map(literal);
    return items.join(', ').length <= INLINE_LIST_WIDTH
      ? `[${items.join(', ')}]`
      : `[\n${items.map((item) => `  ${item},\n`).join('')}]`;
  }
  if (typeof value !== 'object' || value === null) return String(value);
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  const keyOf = (key: string): string => (/^[A-Za-z]\w*$/.test(key) ? key : `[${literal(key)}]`);
  return entries.length === 0
    ? '{}'
    : `{ ${entries.map(([key, inner]) => `${keyOf(key)}: ${literal(inner)}`).join(', ')} }`;
}

/** The texts with an expression's value between each two, as one expression. */
export function joinedBy(expressions: readonly string[], texts: readonly string[]): string {
  if (texts.length === 1) return literal(texts[0]);
  if (texts.length === 2 && texts.join('') === '') return expressions.join('');
  const raw = texts.map((text) => escaped(text).replace(/`|\$(?=\{|$)/g, '\\$&'));
  return `\`${String.raw({ raw }, ...expressions.map((each) => `\${${each}}`))}\``;
}
