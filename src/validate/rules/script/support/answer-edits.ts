// Edits to an answer that a script spells out as an object or as JSON text. An answer built in steps gets none.
import type { AnswerField, PrintedAnswer } from '../../../../analysis/printed-output.ts';
import { type FileSpan, textAt } from '../../../../analysis/source-positions.ts';
import type { Edit } from '../../../rule.ts';
import { insertedAfter, memberRemoved } from '../../member-edits.ts';

interface Member extends FileSpan {
  value: FileSpan;
  /** The quote around its key, with any backslashes. Empty for a bare key. */
  quote: string;
}

/** The length of the value that starts a text: up to the comma or bracket that ends it. */
function valueLength(text: string, quote: string): number | undefined {
  const strings = quote.length > 1 ? /(\\+").*?\1/ : /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`/;
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(new RegExp(`${strings.source}|[,()[\\]{}]`, 'gs'))) {
    if (depth === 0 && /^[,}]$/.test(token)) return text.slice(0, index).trimEnd().length;
    depth += Number(/^[([{]$/.test(token)) - Number(/^[)\]}]$/.test(token));
  }
  return undefined;
}

function memberOf({ key, at }: Pick<AnswerField, 'key' | 'at'>): Member | undefined {
  const { text } = at.in;
  if (textAt(at).replace(/^\\*["']|\\*["']$/g, '') !== key) return undefined;
  const start = text.indexOf(key, at.offset);
  const [, quote, colon] = /^(\\*["']|)(\s*:\s*)/.exec(text.slice(start + key.length)) ?? [];
  if (quote === undefined || !colon) return undefined;
  const [offset, valueStart] = [start - quote.length, start + key.length + quote.length + colon.length];
  const length = valueLength(text.slice(valueStart), quote);
  if (!length) return undefined;
  return {
    in: at.in,
    offset,
    length: valueStart + length - offset,
    quote,
    value: { in: at.in, offset: valueStart, length },
  };
}

const quoted = ({ quote }: Member, word: string): string => quote + word + quote;

/** `hookEventName` with its value, quoted like a member beside it. */
function eventMember(like: Member, event: string): string {
  const quote = like.quote || (/\\*["']/.exec(like.in.text.slice(like.value.offset))?.[0] ?? '"');
  return `${quoted(like, 'hookEventName')}: ${quote}${event}${quote}`;
}

function specificOf({ specific }: PrintedAnswer): Member | undefined {
  const member = specific && memberOf({ key: 'hookSpecificOutput', at: specific.at });
  return member && /^\{[^{]/.test(textAt(member.value)) ? member : undefined;
}

export function withEventName(answer: PrintedAnswer, event: string): Edit[] | undefined {
  const specific = specificOf(answer);
  return specific && [insertedAfter({ ...specific.value, length: 1 }, eventMember(specific, event))];
}

/** Replaces a value that is one quoted word. */
export function withWord(entry: AnswerField, word: string): Edit[] | undefined {
  const value = memberOf(entry)?.value;
  const quote = value && /^(\\*["'])\w+\1$/.exec(textAt(value))?.[1];
  return quote ? [{ ...(value as FileSpan), replacement: quote + word + quote }] : undefined;
}

export function renamed(entry: AnswerField, key: string): Edit[] | undefined {
  const member = memberOf(entry);
  return member && [{ ...member, length: quoted(member, entry.key).length, replacement: quoted(member, key) }];
}

/** Moves top-level entries into `hookSpecificOutput`, which is made if there is none. */
export function movedInside(answer: PrintedAnswer, entries: readonly AnswerField[], event: string): Edit[] | undefined {
  const members = entries.flatMap((entry) => memberOf(entry) ?? []).toSorted((one, other) => one.offset - other.offset);
  const [first, ...others] = members;
  if (!first || members.length < entries.length || others.some((other) => other.in !== first.in)) return undefined;
  if (answer.top.some(({ key }) => key === 'hookSpecificOutput')) {
    const specific = specificOf(answer);
    if (specific?.in !== first.in) return undefined;
    return [memberRemoved(first), insertedAfter({ ...specific.value, length: 1 }, textAt(first))];
  }
  const name = entries.some(({ key }) => key === 'hookEventName') ? [] : [eventMember(first, event)];
  const replacement = `${quoted(first, 'hookSpecificOutput')}: {${[...name, ...members.map(textAt)].join(', ')}}`;
  return [{ ...first, replacement }, ...others.map(memberRemoved)];
}

/** Moves an entry of `hookSpecificOutput` to the top level. */
export function movedOutside(answer: PrintedAnswer, entry: AnswerField): Edit[] | undefined {
  const [member, specific] = [memberOf(entry), specificOf(answer)];
  if (!member || specific?.in !== member.in) return undefined;
  return [memberRemoved(member), { ...specific, length: 0, replacement: `${textAt(member)}, ` }];
}
