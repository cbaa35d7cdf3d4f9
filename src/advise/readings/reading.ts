// Whether a recipe or a route covers a whole wish.
import { isGrammar, placesOf, termOf, type Vocabulary, wordsOf } from '../terms.ts';
import { ASK, FILLERS, REFUSE, WITH_ASKING, WITH_REFUSAL } from './vocabulary.ts';

/** One way in which people ask for something. */
export interface Reading {
  /** The wish must use a word from each of these: usually the action, and its object. `<name>` is met by a value for that option. */
  needs: readonly Vocabulary[];
  /** The other words that it accounts for. Never one that would narrow the job, or add another. */
  words?: Vocabulary;
  /** A wording that has the right words and another meaning. */
  unless?: RegExp;
}

/** "Stop blocking…" and "allow…" have the words of a guard, and ask for the opposite. */
const LIFTS =
  /\b(don'?t|not|never|stop|no longer|quit|no need to) (ever )?(block|deny|prevent|protect|guard|ask|warn|enforc|requir|reject|check|scan)|^(always |please )?(allow|permit|let|approve|auto.?approve)\b(?!.*\b(only|not|never|no|know)\b)/i;

function guard(stance: Vocabulary, along: Vocabulary, { needs, words = '', unless }: Reading): Reading {
  return {
    needs: [stance, ...needs],
    words: `${along} ${words}`,
    unless: unless ? new RegExp(`${LIFTS.source}|${unless.source}`, 'i') : LIFTS,
  };
}

/** For what can only refuse. A wish to be asked is not covered. */
export const refuses = (reading: Reading): Reading => guard(REFUSE, WITH_REFUSAL, reading);
export const refusesOrAsks = (reading: Reading): Reading =>
  guard(`${REFUSE} ${ASK}`, `${WITH_REFUSAL} ${WITH_ASKING}`, reading);
/** For what is worded as a duty as often as a ban. */
export const demands = (stance: Vocabulary, reading: Reading): Reading =>
  guard(`${REFUSE} ${stance}`, WITH_REFUSAL, reading);

/** An adverb says how, unless it says when or where. */
const MANNER =
  /^(?!dai|week|hour|night|month|year|local|remote|global|external|partial|rare|occasional|periodical|recursive|previous|recent|ap|rep|sup|assemb|read)[a-z]{3,}ly$/;
/** Why the user wants it, up to the end of the clause. */
const MOTIVE =
  /\b(so that|so (?=i\b|we\b|i'|it\b|claude\b|nothing\b|there\b|the\b|my\b|they\b)|because|in case)[^.;,]*/gi;
const withoutMotive = (description: string): string => description.replace(MOTIVE, '');

export interface Fit {
  /** Whether the wish names what the reading needs. */
  isAbout: boolean;
  /** The words of the wish that nothing accounts for. */
  unplaced: string[];
  /** How many words the reading accounts for, fillers aside. */
  placed: number;
}

/** `docs`, `docs/` and `docs/**` are one value. */
const bare = (word: string): string => word.replace(/^\*|\/\**$/g, '');

/** `options` are those that the wish gives values to; `extra` are further words that count as placed. */
export function fitOf(
  description: string,
  reading: Reading,
  options: Readonly<Record<string, readonly string[]>>,
  extra: Vocabulary = '',
): Fit {
  // At the start, "stop" refuses; elsewhere it may name the end of a turn.
  const text = withoutMotive(description)
    .replace(/\b((?:every|any|all|no)\w*(?: \w+)?) but\b/gi, '$1 except')
    .replace(/^(please )?(stop|quit)\b/i, 'prevent');
  const words = wordsOf(text);
  const terms = words.map(termOf);
  const own = new Set([...reading.needs, reading.words ?? '', extra].flatMap((each) => placesOf(each, terms)));
  const fillers = new Set(placesOf(FILLERS, terms));
  const values = new Set(Object.values(options).flat().flatMap(wordsOf).map(bare));
  const content = words.flatMap((word, at) =>
    isGrammar(word) || fillers.has(at) || MANNER.test(word) ? [] : { word, at },
  );
  const unplaced = content.filter(({ word, at }) => !own.has(at) && !values.has(bare(word))).map(({ word }) => word);
  const isMet = (need: Vocabulary): boolean =>
    placesOf(need, terms).length > 0 || Object.keys(options).some((key) => need.includes(`<${key}>`));
  return {
    isAbout: reading.needs.every(isMet) && !reading.unless?.test(text.toLowerCase().replaceAll('’', "'")),
    unplaced: [...new Set(unplaced)],
    placed: content.length - unplaced.length,
  };
}

export const isWhole = ({ isAbout, unplaced }: Fit): boolean => isAbout && unplaced.length === 0;
