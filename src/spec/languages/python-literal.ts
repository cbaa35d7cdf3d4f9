/** What is left of 88 columns for an expression in a function's body. */
const INLINE_WIDTH = 70;
const UNPRINTABLE = /[\p{C}\p{Zl}\p{Zp}]/gu;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function escapeOf(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  return SHORT_ESCAPES[character] ?? (hex.length > 4 ? `\\U${hex.padStart(8, '0')}` : `\\u${hex.padStart(4, '0')}`);
}

/** A text as it stands between two such quotes. */
export function escaped(text: string, quote: string = '"'): string {
  return text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`).replace(UNPRINTABLE, escapeOf);
}

function quoted(text: string): string {
  const quote = text.includes('"') && !text.includes("'") ? "'" : '"';
  const isRaw = /\\./.test(text) && !text.endsWith('\\') && !text.includes(quote) && !text.match(UNPRINTABLE);
  return isRaw ? `r${quote}${text}${quote}` : quote + escaped(text, quote) + quote;
}

/** Items between brackets: on one line if they fit, and otherwise each on its own. */
export function bracketed(open: string, items: readonly string[], close: string): string {
  const inline = open + items.join(', ') + close;
  if (inline.length <= INLINE_WIDTH && !inline.includes('\n')) return inline;
  return `${open}\n${items.map((item) => `    ${item.replaceAll('\n', '\n    ')},\n`).join('')}${close}`;
}

/** A text, a number, a list or a record as Python source. */
export function literal(value: string | number | object): string {
  if (typeof value === 'string') return quoted(value);
  if (typeof value === 'number') return String(value);
  if (Array.isArray(value)) return bracketed('[', value.map(literal), ']');
  const entries = Object.entries(value).map(([key, inner]) => `${quoted(key)}: ${literal(inner)}`);
  return bracketed('{', entries, '}');
}

/** The texts with an expression's value between each two, as one expression. */
export function joinedBy(expressions: readonly string[], texts: readonly string[]): string {
  if (texts.length === 1) return quoted(texts.join(''));
  if (texts.length === 2 && texts.join('') === '') return expressions.join('');
  const raw = texts.map((text) => escaped(text).replace(/[{}]/g, '$&$&'));
  return `f"${String.raw({ raw }, ...expressions.map((each) => `{${each}}`))}"`;
}
