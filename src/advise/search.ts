import MiniSearch from 'minisearch';
import { FILLERS } from './readings/vocabulary.ts';
import { isGrammar, says, termOf } from './terms.ts';

export interface SearchEntry {
  name: string;
  summary: string;
  keywords: string;
}

function processTerm(term: string): string | undefined {
  const word = term.toLowerCase();
  return isGrammar(word) || says(word, FILLERS) ? undefined : termOf(word);
}

/** Makes a search of these entries, which gives the score of each that matches, by name. */
export function searchOf(entries: readonly SearchEntry[]): (words: string) => Map<string, number> {
  const index = new MiniSearch<SearchEntry>({
    idField: 'name',
    fields: ['name', 'summary', 'keywords'],
    tokenize: (text) => text.split(/[^\p{L}\p{N}]+/u),
    processTerm,
    searchOptions: {
      boost: { name: 0.4, keywords: 2, summary: 0.5 },
      prefix: (term) => term.length > 4,
      fuzzy: (term) => (term.length > 5 ? 1 : false),
    },
  });
  index.addAll(entries);
  // The library multiplies a score by the number of words matched, which lets many common words beat one rare word.
  return (words) =>
    new Map(index.search(words).map(({ id, score, queryTerms }) => [id, score / Math.sqrt(queryTerms.length)]));
}
