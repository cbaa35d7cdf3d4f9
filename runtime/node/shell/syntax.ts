// The syntax tree of a shell command line. runtime/python/shell/syntax.py has the same shape.

/** A piece of a word. A `process` is `<(…)` or `>(…)`. */
export type Part = { isQuoted: boolean } & (
  | { kind: 'text'; text: string }
  /** `operator` and `operand` are as in `${NAME:-operand}`. */
  | { kind: 'variable'; name: string; operator: string; operand: Part[] }
  | { kind: 'arithmetic'; operand: Part[] }
  | { kind: 'substitution' | 'process'; script: SyntaxNode[] }
);

export interface Word {
  parts: Part[];
  /** As written. */
  text: string;
  /** Where it starts in the whole line. */
  start: number;
  /** `NAME=` or `NAME+=`, if the word starts so. */
  assigns?: string;
  /** The list in `NAME=(a b)`. */
  items?: Word[];
}

export interface Redirect {
  descriptor: string;
  operator: string;
  /** For a here-document, its body. */
  target: Word;
}

/** Every branch is taken, so `if` and `case` are only groups, and both sides of `&&` and `||` run. */
export interface SyntaxNode {
  kind: 'simple' | 'pipeline' | 'group' | 'subshell' | 'test' | 'for' | 'while' | 'function';
  /** The function's name, or the variable of a `for` loop. */
  name: string;
  /** As written. */
  text: string;
  /** What follows it, if that depends on its success: `&&`, `||`, `then` or `do`. */
  followedBy?: string;
  words: Word[];
  redirects: Redirect[];
  body: SyntaxNode[];
}

export const textPart = (text: string, isQuoted: boolean): Part => ({ kind: 'text', text, isQuoted });

export const wordOf = (parts: Part[]): Word => ({ parts, text: '', start: 0 });

export function nodeOf(kind: SyntaxNode['kind'], fields?: Partial<SyntaxNode>): SyntaxNode {
  return { kind, name: '', text: '', words: [], redirects: [], body: [], ...fields };
}

/** Keeps parsing, loops, calls and `eval` linear in the length of the command line. */
export class Budget {
  private characters: number;

  constructor(line: string) {
    this.characters = 500_000 + 12 * line.length;
  }

  /** Throws a RangeError when too little is left. */
  spend(characters: number): void {
    this.characters -= characters;
    if (this.characters < 0) throw new RangeError('The command expands too far');
  }
}
