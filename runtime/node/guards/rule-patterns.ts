// The patterns of the rules in runtime/domains, whose README gives their grammar.
import { among } from '../shell/options.ts';
import { shown } from '../shell/values.ts';

/** What a domain says about the arguments of all its programs. */
export interface Grammar {
  lists?: Record<string, string>;
  valued?: string;
  splitAt?: string;
}

interface Rule {
  commands: string[];
  except?: string[];
  text?: string;
  unlessText?: string;
  sql?: boolean;
  unlessIntoProject?: boolean;
  would: string;
  instead: string;
  stops: string;
  passes: string;
}

export interface Domain extends Grammar {
  about: string;
  unless?: string;
  unlessText?: string;
  ownNameOnly?: boolean;
  rules: Rule[];
}

/** A program's arguments, in lower case but for flags of one letter. */
export interface Arguments {
  /** One that follows a flag may be that flag's value, so a pattern can pass over it. */
  operands: { spellings: string[]; index: number; followsFlag: boolean }[];
  /** Every argument, and every way to write each flag: alone, and with its value after `=`. */
  spellings: string[];
}

const LONGEST_WORD = 2000;

export function argumentsOf(args: readonly string[], { valued = '', splitAt = '' }: Grammar): Arguments {
  const words = args.map((arg) => shown(arg.slice(0, LONGEST_WORD)));
  const { operands, spellings }: Arguments = { operands: [], spellings: [] };
  for (const [index, word] of words.entries()) {
    const [before = '', next = ''] = [words[index - 1], words[index + 1]?.toLowerCase()];
    // Git Bash needs //F for a Windows program's /F.
    const lower = word.toLowerCase().replace(/^\/(?=\/\w+$)/, '');
    if (word[0] !== '-' || word === '-') {
      spellings.push(lower);
      const pieces = splitAt ? lower.split(new RegExp(`[${splitAt}]`)) : [];
      const followsFlag = /^-[^=]*[^=-]$/.test(before);
      if (!among(before, valued)) operands.push({ spellings: [lower, ...pieces], index, followsFlag });
      continue;
    }
    if (word.length > 2) spellings.push(lower, lower.includes('=') ? lower.replace(/=.*/s, '') : `${lower}=${next}`);
    for (const [at, letter] of [...(/^-(\w{1,12})/.exec(word)?.[1] ?? '')].entries()) {
      spellings.push(`-${letter}`, `-${letter}=${lower.slice(at + 2).replace(/^=/, '') || next}`);
      if (among(`-${letter}`, valued)) break;
    }
  }
  return { operands, spellings };
}

/** Linear in the text, unlike a regular expression with several stars. */
function fits([first = '', ...rest]: string[], text: string): boolean {
  const last = rest.pop() ?? '';
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const piece of rest) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

/** Whether one of the texts is one of the choices, such as `ns|namespace*|LIST`. */
export function isOneOf(choices: string, texts: readonly string[], { lists = {} }: Grammar = {}): boolean {
  return choices.split('|').some((choice) => {
    if (Object.hasOwn(lists, choice)) return isOneOf(lists[choice] ?? '', texts);
    if (!choice.includes('*')) return texts.includes(choice);
    const pieces = choice.split(/(?<!\\)\*/).map((piece) => piece.replaceAll('\\*', '*'));
    return texts.some((text) => (pieces.length > 1 ? fits(pieces, text) : text === pieces[0]));
  });
}

/** How many operands each way of matching the pattern takes up. Empty if it does not match. */
export function matchLengths(pattern: string, program: string, args: () => Arguments, grammar: Grammar): number[] {
  const [programs = '', ...words] = pattern.split(' ');
  if (!isOneOf(programs, [program], grammar)) return [];
  const { operands, spellings } = args();
  let lengths = new Set([0]);
  for (const word of words) {
    if (/^[-+!]/.test(word)) {
      if (isOneOf(word.replace(/^[+!]/, ''), spellings, grammar) === (word[0] === '!')) return [];
      continue;
    }
    for (const at of lengths) if (operands[at] && (word === '...' || operands[at].followsFlag)) lengths.add(at + 1);
    if (word === '...') continue;
    const fitting = [...lengths].filter((at) =>
      operands[at] ? isOneOf(word, operands[at].spellings, grammar) : word === '$',
    );
    lengths = new Set(fitting.map((at) => at + 1));
  }
  return [...lengths];
}
