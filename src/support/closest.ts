import { closest as closestOf, distance } from 'fastest-levenshtein';

const folded = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

/** The known name that `name` most likely misspells, if any is near. */
export function closest(name: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const best = closestOf(folded(name), known.map(folded));
  const isNear = distance(folded(name), best) <= Math.max(1, Math.floor(best.length / 4));
  return isNear ? known.find((candidate) => folded(candidate) === best) : undefined;
}

/** ` Did you mean X?`, or nothing. */
export function didYouMean(name: string, known: readonly string[]): string {
  const match = closest(name, known);
  return match ? ` Did you mean ${match}?` : '';
}
