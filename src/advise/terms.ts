// Splits text into terms, and finds the terms that a vocabulary accounts for.

/** Words that name no action, object or condition. */
const GRAMMAR = new Set(
  `a about again all also always am an and another any anything anywhere are as at be been being both but by can claude
  claudes could did do does doing each either even ever every everything for from had has have having he her here him his
  how i id if ill im in into is it its itself ive just me might mine must my myself of on one or our ours please s shall
  she should so some something such that thats the their them then there theres these they theyre thing things this
  those to too up us very was we were weve what whats whatever when whenever where whether which who will with would
  you your youre`.split(/\s+/),
);

/** Enough to bring `formatter`, `formatting` and `formats` together. */
function stem(word: string): string {
  return word
    .replace(/(?<=\w{2})ie[sd]$/, 'y')
    .replace(/(?<=\w{2}[^s])s$/, '')
    .replace(/(?<=\w{3})(ing|ed|er|ion|ly)$/, '')
    .replace(/(?<=\w{2})(?<!^not)e$/, '')
    .replace(/(?<=\w{2})([b-df-hj-np-tv-z])(?<=\1\1)$/, '')
    .replace(/iz$/, 'is');
}

/** A word of grammar is in capitals, so that no stem equals it. */
export const termOf = (word: string): string => (GRAMMAR.has(word) ? word.toUpperCase() : stem(word));
export const isGrammar = (word: string): boolean => GRAMMAR.has(word);

/** A path, an address, a variable or a pattern is one word. */
export function wordsOf(text: string): string[] {
  const plain = text.toLowerCase().replace(/(?<=\w{5})['’][sd]\b|['’]/g, '');
  return (plain.match(/[\p{L}\p{N}_./*~=:$+#]+/gu) ?? []).flatMap((word) => word.replace(/[.:]+$/, '') || []);
}

/** Words with spaces between them. An underscore joins the words of a phrase. Any form of a word counts. */
export type Vocabulary = string;

/** Each vocabulary's phrases, by their first term. */
const parsed = new Map<Vocabulary, Map<string | undefined, string[][]>>();

function phrasesOf(vocabulary: Vocabulary): Map<string | undefined, string[][]> {
  const known = parsed.get(vocabulary);
  if (known) return known;
  const phrases = new Map<string | undefined, string[][]>();
  for (const phrase of (vocabulary.match(/\S+/g) ?? []).map((each) => each.split('_').map(termOf)))
    phrases.set(phrase[0], [...(phrases.get(phrase[0]) ?? []), phrase]);
  parsed.set(vocabulary, phrases);
  return phrases;
}

/** The places of those terms that the vocabulary has. */
export function placesOf(vocabulary: Vocabulary, terms: readonly string[]): number[] {
  const phrases = phrasesOf(vocabulary);
  return terms.flatMap((first, start) =>
    (phrases.get(first) ?? []).flatMap((phrase) =>
      phrase.every((term, at) => terms[start + at] === term) ? phrase.map((_, at) => start + at) : [],
    ),
  );
}

export function says(text: string, vocabulary: Vocabulary): boolean {
  return placesOf(vocabulary, wordsOf(text).map(termOf)).length > 0;
}
