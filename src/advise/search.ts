import MiniSearch from 'minisearch';

export interface SearchEntry {
  name: string;
  summary: string;
  keywords: string;
}

const STOP_WORDS = new Set(
  `a about all also always an and any are as at be been but by can claude could do does don each even ever every for from
  get gets had has have hook hooks how i if in into is it its just keeps like m make me must my need of on only or our
  please s should so some something sure t that the their them there these they this to too up us ve want was we what
  whatever when whenever which will with would you your`.split(/\s+/),
);

/** Enough to bring `formatter`, `formatting` and `formats` together. */
function stem(word: string): string {
  return word
    .replace(/(?<=\w{3})ie[sd]$/, 'y')
    .replace(/(?<=\w{2}[^s])s$/, '')
    .replace(/(?<=\w{3})(ing|ed|er|ion|ly)$/, '')
    .replace(/(?<=\w{2})e$/, '')
    .replace(/([b-df-hj-np-tv-z])\1$/, '$1')
    .replace(/iz$/, 'is');
}

function processTerm(term: string): string | undefined {
  const word = term.toLowerCase();
  return STOP_WORDS.has(word) ? undefined : stem(word);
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
