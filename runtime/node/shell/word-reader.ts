// Reads one shell word: quotes, escapes, variables and substitutions.
import { type Budget, type Part, type SyntaxNode, textPart, type Word } from './syntax.ts';

/** Runs of characters that stand for themselves, by what ends the text: a blank, a quote, a brace, or nothing. */
const LITERAL_RUNS = {
  ' ': /[^ \t\n;&|()<>'"\\$`]+/y,
  '"': /[^"\\$`]+/y,
  '}': /[^}'"\\$`]+/y,
  '': /[^\\$`]+/y,
};
const BRACED_VARIABLE = /\{([#!]?)(\w+|[@*#?$!-])?(?:\[[@*]\])?(\[\d+\]|:?[-=?+]|##?|%%?)?/y;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\', "'": "'", '"': '"', '?': '?' };

/** The value of the text between `$'` and `'`. */
function unescaped(text: string): string {
  return text.replace(/\\(?:([0-7]{1,3})|x([\da-fA-F]{1,2})|u([\da-fA-F]{1,4})|.)/g, (whole, octal, hex, unicode) => {
    const digits = octal ?? hex ?? unicode;
    return digits ? String.fromCharCode(Number.parseInt(digits, octal ? 8 : 16)) : (ESCAPES[whole.slice(1)] ?? whole);
  });
}

/** What does not parse is read as text and sets `hasErrors`, so that the commands after it are still seen. */
export abstract class WordReader {
  hasErrors = false;
  protected at = 0;
  protected source: string;
  /** Where `source` starts in the whole line. */
  protected offset: number;
  protected readonly budget: Budget;

  constructor(source: string, budget: Budget, offset = 0) {
    budget.spend(source.length);
    this.source = source;
    this.budget = budget;
    this.offset = offset;
  }

  /** Reads commands up to and past `)`. */
  protected abstract substitution(): SyntaxNode[];
  protected abstract backquoted(start: number, end: number): SyntaxNode[];

  /** Matches a sticky pattern at the current position. */
  protected look(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.source);
  }

  /** The same, and moves past the match. */
  protected take(pattern: RegExp): RegExpExecArray | null {
    const found = this.look(pattern);
    if (found) this.at += found[0].length;
    return found;
  }

  protected skip(text: string): boolean {
    const isThere = this.source.startsWith(text, this.at);
    if (isThere) this.at += text.length;
    return isThere;
  }

  protected word(): Word {
    const start = this.at;
    const parts = this.parts(' ');
    return { parts, text: this.source.slice(start, this.at), start: this.offset + start };
  }

  /** Reads past the closing quote or brace, or up to the blank or operator that ends a word. */
  private parts(closer: keyof typeof LITERAL_RUNS): Part[] {
    const parts: Part[] = [];
    const isQuoted = closer === '"' || closer === '';
    for (let char = this.source[this.at]; char; char = this.source[this.at]) {
      const plain = this.take(LITERAL_RUNS[closer]);
      const last = parts.at(-1);
      if (plain) parts.push(textPart(plain[0], isQuoted));
      else if (char !== closer && '\\\'"$`'.includes(char)) this.special(char, isQuoted, parts);
      else if (closer !== ' ') {
        this.at++;
        return parts;
      } else if (this.skip('<(') || this.skip('>('))
        parts.push({ kind: 'process', isQuoted, script: this.substitution() });
      // An extended glob, such as `!(keep)`.
      else if (char === '(' && last?.kind === 'text' && /[?*+@!]$/.test(last.text) && this.take(/\([^()\s;]+\)/y))
        last.text = `${last.text.slice(0, -1)}*`;
      else return parts;
    }
    this.hasErrors ||= closer === '"' || closer === '}';
    return parts;
  }

  /** Reads an escape, a quoted text or an expansion into `parts`. */
  private special(char: string, isQuoted: boolean, parts: Part[]): void {
    const start = ++this.at;
    if (char === '$') {
      if (isQuoted || this.source[start] !== '"') parts.push(this.dollar(isQuoted));
    } else if (char === '\\') {
      const next = this.source[this.at++] ?? '';
      if (next !== '\n') parts.push(textPart(isQuoted && !'$`"\\'.includes(next) ? char + next : next, true));
    } else if (!this.source.includes(char, start)) {
      this.hasErrors = true;
      parts.push(textPart(char, false));
    } else if (char === '"') {
      const inner = this.parts(char);
      for (const part of inner.length > 0 ? inner : [textPart('', true)]) parts.push(part);
    } else if (char === "'") {
      this.at = this.source.indexOf(char, start) + 1;
      parts.push(textPart(this.source.slice(start, this.at - 1), true));
    } else parts.push({ kind: 'substitution', isQuoted, script: this.backquoted(start, this.skipPastUnescaped(char)) });
  }

  /** Gives the position of the character that it moves past. */
  private skipPastUnescaped(char: string): number {
    const { source } = this;
    while (this.at < source.length && source[this.at] !== char) this.at += source[this.at] === '\\' ? 2 : 1;
    this.hasErrors ||= this.at >= source.length;
    return this.at++;
  }

  private dollar(isQuoted: boolean): Part {
    const bare = this.take(/[A-Za-z_]\w*|[\d@*#?$!-]/y);
    if (bare) return { kind: 'variable', isQuoted, name: bare[0], operator: '', operand: [] };
    const braced = this.source[this.at] === '{' && this.take(BRACED_VARIABLE);
    if (braced) {
      const [, prefix, name = '', operator = ''] = braced;
      return { kind: 'variable', isQuoted, name, operator: prefix || operator, operand: this.parts('}') };
    }
    const operand = this.arithmetic();
    if (operand) return { kind: 'arithmetic', isQuoted, operand };
    if (this.skip('(')) return { kind: 'substitution', isQuoted, script: this.substitution() };
    if (isQuoted || !this.skip("'")) return textPart('$', isQuoted);
    return textPart(unescaped(this.source.slice(this.at, this.skipPastUnescaped("'"))), true);
  }

  /** Reads `((…))`. As in bash, parentheses that do not close together are subshells, and then this reads nothing. */
  protected arithmetic(): Part[] | undefined {
    const { source } = this;
    if (!source.startsWith('((', this.at)) return undefined;
    const start = this.at + 2;
    let end = start;
    for (let depth = 1; depth > 0 && end < source.length; end++)
      depth += source[end] === '(' ? 1 : source[end] === ')' ? -1 : 0;
    this.budget.spend(end - start);
    if (source[end] !== ')') return undefined;
    this.at = end + 1;
    return this.expansionsIn(start, end - 1);
  }

  /** The parts of a stretch in which only expansions are special, as in a here-document. */
  protected expansionsIn(start: number, end: number): Part[] {
    const { source, at, offset } = this;
    this.budget.spend(end - start);
    Object.assign(this, { source: source.slice(start, end), at: 0, offset: offset + start });
    const parts = this.parts('');
    Object.assign(this, { source, at, offset });
    return parts;
  }
}
