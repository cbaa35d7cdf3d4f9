import { type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { Fault } from './model.ts';
import { spansIn } from './positions.ts';

type Wording = readonly [cause: string, advice: string];

const TRAILING_COMMA: Wording = ['a comma follows the last item', 'Remove the comma.'];
const MALFORMED: Wording = ['it is malformed here', 'Correct it.'];
const WORDINGS: Readonly<Record<string, Wording>> = {
  InvalidCommentToken: ['it has a comment', 'Remove the comment, or move it into a key such as "_comment".'],
  InvalidSymbol: ['this is no JSON value', 'Put keys and text in straight double quotes.'],
  InvalidEscapeCharacter: ['this text has a lone backslash', 'Write each backslash twice.'],
  InvalidCharacter: ['this text has a raw tab or control character', 'Write a tab as \\t.'],
  UnexpectedEndOfString: ['this text has no closing quote on its line', 'Close it, and write a line break as \\n.'],
  PropertyNameExpected: ['a key is missing', 'Add one, in double quotes.'],
  ValueExpected: ['a value is missing', 'Add one.'],
  ColonExpected: ['a colon is missing before this', 'Add it.'],
  CommaExpected: ['a comma is missing before this', 'Add it, or write a quote inside a text as \\".'],
  CloseBraceExpected: ['an object is not closed', 'Add the missing }.'],
  CloseBracketExpected: ['a list is not closed', 'Add the missing ].'],
  EndOfFileExpected: ['there is more after the closing brace', 'Keep everything in one object.'],
};

const TEXT = /"[^"\\]*(?:\\.[^"\\]*)*"?/gs;

/** The text with what its strings hold blanked out, so that only punctuation is left to search. */
const skeletonOf = (text: string): string => text.replace(TEXT, (found) => '_'.repeat(found.length));

/** How many keys a valid JSON text spells out. */
export const keysWritten = (text: string): number => skeletonOf(text).split(':').length - 1;

export function nestingDepth(text: string): number {
  let [depth, deepest] = [0, 0];
  for (const [bracket] of skeletonOf(text).matchAll(/[[\]{}]/g)) {
    depth = '[{'.includes(bracket) ? depth + 1 : Math.max(0, depth - 1);
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}

/** The offset of each comma that only a closing bracket follows. */
export function trailingCommas(text: string): number[] {
  return Array.from(skeletonOf(text).matchAll(/,(?=\s*[}\]])/g), ({ index }) => index);
}

/** Where and why a text is not strict JSON. */
export function jsonSyntaxFault(text: string): Fault {
  const errors: ParseError[] = [];
  parseTree(text, errors, { disallowComments: true });
  const [first] = errors;
  const [comma = Number.POSITIVE_INFINITY] = trailingCommas(text);
  const isComma = first !== undefined && comma < first.offset;
  const [cause, advice] = isComma ? TRAILING_COMMA : (first && WORDINGS[printParseErrorCode(first.error)]) || MALFORMED;
  const span = isComma ? spansIn(text)(comma, 1) : spansIn(text)(first?.offset ?? 0, first?.length ?? 0);
  return { kind: 'syntax', skips: 'file', cause: `it is not valid JSON: ${cause}`, advice, path: [], span };
}
