// Reads JSON that a script writes out as text, with holes where it fills in values.
import type { FileSpan } from './source-positions.ts';
import { narrow } from './source-positions.ts';
import { concat, constant, derived, fixedCell, list, object, type Value } from './values.ts';

export interface JsonText {
  /** The text, with a private character for each hole. */
  text: string;
  /** Absent when it does not parse. */
  value?: Value;
  /** Whether some hole lies outside any string, where it could hold any syntax. */
  hasBareHole: boolean;
}

const FIRST_HOLE = 0xe000;
const HOLE = /([\ue000-\uefff])/;

export function parseJsonText(source: Value): JsonText {
  const pieces = source.kind === 'text' ? [...source.pieces] : [source];
  const result: JsonText = { text: '', hasBareHole: false };
  let inString = false;
  for (const [index, piece] of pieces.entries()) {
    const hole = String.fromCharCode(FIRST_HOLE + index);
    if (piece.kind === 'constant') {
      result.text += String(piece.value);
      inString = inString !== (String(piece.value).replace(/\\./gs, '').split('"').length % 2 === 0);
    } else {
      result.text += inString ? hole : `"${hole}"`;
      result.hasBareHole ||= !inString;
      if (!inString && piece.kind !== 'json') pieces[index] = derived([piece]);
    }
  }
  const places = pieces.flatMap((piece) => (piece.kind === 'constant' && piece.at ? [piece.at] : []));
  try {
    result.value = toValue(JSON.parse(result.text), pieces, places);
  } catch {
    // The caller decides what text that is not JSON means.
  }
  return result;
}

function toValue(data: unknown, pieces: Value[], places: FileSpan[]): Value {
  const find = (word: string): FileSpan | undefined =>
    places.map((outer) => narrow(outer, word)).find((found, index) => found !== places[index]);
  if (typeof data === 'string') {
    const filled = data.split(HOLE).map((part) => {
      const piece = HOLE.test(part) ? pieces[part.charCodeAt(0) - FIRST_HOLE] : undefined;
      return piece?.kind === 'json' ? piece.of : (piece ?? constant(part, find(part)));
    });
    return concat(filled);
  }
  if (Array.isArray(data)) return list(data.map((item) => toValue(item, pieces, places)));
  if (typeof data !== 'object' || data === null) return constant(data as number | boolean | null);
  const result = object();
  for (const [key, item] of Object.entries(data)) {
    if (HOLE.test(key)) result.open = true;
    else result.entries.set(key, { at: find(key), cell: fixedCell(toValue(item, pieces, places)) });
  }
  return result;
}
