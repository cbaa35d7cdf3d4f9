// Reads shell commands into a tree. It is small because Node compiles it on every tool call.
import { nodeOf, type Redirect, type SyntaxNode, textPart, type Word, wordOf } from './syntax.ts';
import { WordReader } from './word-reader.ts';

const KEYWORD = /(?:[{}!]|\[\[|[a-z]+)(?![^\s;&|()<>])|[()]/y;
const CLOSING_WORDS = [')', '}', 'fi', 'done', 'esac'];
const SKIPPED_WORDS = ['then', 'elif', 'else', 'do', '!', 'coproc'];
/** Before a simple command, `time` is read as a wrapper. */
const TIME_KEYWORD = /time(?: -p)?(?= +(?:[({]|for |while |if ))/y;
const REDIRECTION = /(\d*|\{\w+\})(<<<|<<-?|[<>]&|<>|>>|>\||[<>](?!\()|&>>?)/y;
const ASSIGNMENT = /^[A-Za-z_]\w*(?:\[\w*\])?\+?=/;
const EMPTY_PARENTHESES = /[ \t]*\([ \t]*\)/y;
const BLOCKS = new Map<string, [SyntaxNode['kind'], closer: string]>([
  ['(', ['subshell', ')']],
  ['{', ['group', '}']],
  ['if', ['group', 'fi']],
  ['while', ['while', 'done']],
  ['until', ['while', 'done']],
]);

/** Throws a RangeError when its budget or the stack runs out. */
export class Parser extends WordReader {
  /** The here-documents whose bodies start after the next line break. */
  private pending: Redirect[] = [];
  private openSubstitutions = 0;

  /** Reads commands up to and past a closing word. With `esac`, it reads one branch and stops before its end. */
  script(closer = ''): SyntaxNode[] {
    const nodes: SyntaxNode[] = [];
    for (let char = this.skipLines(); char; char = this.skipLines()) {
      const keyword = this.keyword();
      if (closer === 'esac' && (keyword === closer || this.take(/;;&?|;&/y))) return nodes;
      const last = nodes.at(-1);
      if (last && (keyword === 'then' || keyword === 'do')) last.followedBy = keyword;
      if (CLOSING_WORDS.includes(keyword)) {
        this.skip(keyword);
        if (keyword === closer) return nodes;
        this.hasErrors = true;
      } else if (SKIPPED_WORDS.includes(keyword)) this.skip(keyword);
      else if (';&|'.includes(char) && !this.source.startsWith('&>', this.at)) this.at++;
      else if (keyword !== 'time' || !this.take(TIME_KEYWORD)) nodes.push(this.pipeline());
    }
    this.hasErrors ||= closer !== '';
    return nodes;
  }

  protected substitution(): SyntaxNode[] {
    const outer = this.pending;
    this.pending = [];
    this.openSubstitutions++;
    const script = this.script(')');
    this.openSubstitutions--;
    for (const redirect of this.pending) outer.push(redirect);
    this.pending = outer;
    return script;
  }

  protected backquoted(start: number, end: number): SyntaxNode[] {
    const source = this.source.slice(start, end).replace(/\\([$`\\])/g, '$1');
    const inner = new Parser(source, this.budget, this.offset + start);
    const script = inner.script();
    // Where an escape was taken out, its positions are no longer this text's.
    this.hasErrors ||= inner.hasErrors || source.length !== end - start;
    return script;
  }

  /** The next word, if it could be a keyword. */
  private keyword(): string {
    return this.look(KEYWORD)?.[0] ?? '';
  }

  /** Skips blanks and a comment, and gives the next character. */
  private peek(): string {
    while (this.skip(' ') || this.skip('\t') || this.skip('\\\n'));
    if (this.source[this.at] === '#') this.at = this.endOfLine(this.at);
    return this.source[this.at] ?? '';
  }

  private endOfLine(from: number): number {
    const end = this.source.indexOf('\n', from);
    return end < 0 ? this.source.length : end;
  }

  private skipLines(): string {
    while (this.peek() === '\n') {
      this.at++;
      for (const redirect of this.pending.splice(0)) this.hereDocument(redirect);
    }
    return this.peek();
  }

  private hereDocument(redirect: Redirect): void {
    const { source, at: start } = this;
    const name = redirect.target.text.replace(/['"\\]/g, '');
    let end = start;
    while (end < source.length) {
      while (redirect.operator === '<<-' && this.skip('\t'));
      if (this.skip(name)) {
        if (this.at === source.length || this.skip('\n')) break;
        if (this.openSubstitutions > 0 && source[this.at] === ')') break;
      }
      this.at = end = Math.min(this.endOfLine(this.at) + 1, source.length);
    }
    const isQuoted = name !== redirect.target.text;
    redirect.target = wordOf(isQuoted ? [textPart(source.slice(start, end), true)] : this.expansionsIn(start, end));
  }

  /** A command in the background is a pipeline of one, since it too runs in a subshell. */
  private pipeline(): SyntaxNode {
    const first = this.command();
    const body = [first];
    while (this.peek() === '|' && this.take(/\|(?!\|)&?/y)) {
      this.skipLines();
      body.push(this.command());
    }
    const next = this.peek();
    const followedBy = this.skip('&&') ? '&&' : this.skip('||') ? '||' : '';
    const node = body.length > 1 || (next === '&' && !followedBy) ? nodeOf('pipeline', { body }) : first;
    node.followedBy = followedBy;
    return node;
  }

  private command(): SyntaxNode {
    const start = this.at;
    const node = this.compound() ?? nodeOf('simple');
    let end = this.at;
    for (let char = this.peek(); char && !'\n;|)'.includes(char); char = this.peek()) {
      const [, descriptor = '', operator] = this.take(REDIRECTION) ?? [];
      const [name, second] = node.words;
      if (operator) {
        this.peek();
        const redirect = { descriptor, operator, target: this.word() };
        node.redirects.push(redirect);
        if (operator === '<<' || operator === '<<-') this.pending.push(redirect);
      } else if (char === '&' || node.kind !== 'simple') break;
      else if (char !== '(') node.words.push(this.argument());
      else if (name && !name.assigns && !second && this.take(EMPTY_PARENTHESES)) return this.function(name.text);
      else {
        this.hasErrors = true;
        break;
      }
      end = this.at;
    }
    node.text = this.source.slice(start, end);
    return node;
  }

  private argument(): Word {
    const word = this.word();
    if (word.text.includes('=')) word.assigns = ASSIGNMENT.exec(word.text)?.[0];
    if (word.assigns === word.text && this.skip('(')) word.items = this.wordsUpTo(')');
    return word;
  }

  /** Reads past a closing text such as `]]`. Operators before it count as plain words. */
  private wordsUpTo(closer: string): Word[] {
    const words: Word[] = [];
    while (this.skipLines()) {
      if (this.skip(closer)) return words;
      const word = this.word();
      if (word.text) words.push(word);
      else this.at++;
    }
    this.hasErrors = true;
    return words;
  }

  private function(name: string): SyntaxNode {
    this.skipLines();
    return nodeOf('function', { name, body: [this.command()] });
  }

  private compound(): SyntaxNode | undefined {
    const operand = this.arithmetic();
    if (operand) return nodeOf('group', { words: [wordOf(operand)] });
    const keyword = this.keyword();
    const block = BLOCKS.get(keyword);
    if (!block && !['[[', 'for', 'select', 'case', 'function'].includes(keyword)) return undefined;
    this.skip(keyword);
    this.peek();
    if (block) return nodeOf(block[0], { body: this.script(block[1]) });
    if (keyword === '[[') return nodeOf('test', { words: this.wordsUpTo(']]') });
    if (keyword === 'case') return this.caseBranches();
    if (keyword !== 'function') return this.forLoop();
    const { text } = this.word();
    this.take(EMPTY_PARENTHESES);
    return this.function(text);
  }

  private caseBranches(): SyntaxNode {
    const node = nodeOf('group', { words: [this.word()] });
    while (this.skipLines() && !this.take(/(?:in\s+)?esac\b/y))
      node.body.push(nodeOf('group', { words: this.wordsUpTo(')'), body: this.script('esac') }));
    return node;
  }

  private forLoop(): SyntaxNode {
    const operand = this.arithmetic();
    const node = operand ? nodeOf('group') : nodeOf('for', { name: this.word().text });
    if (this.skipLines() && this.take(/in\b/y)) {
      while (this.peek() && this.look(/[^\n;&|()<>]|[<>]\(/y)) node.words.push(this.word());
    } else
      node.words = [wordOf(operand ?? [{ kind: 'variable', isQuoted: true, name: '@', operator: '', operand: [] }])];
    node.body = this.script(this.take(/[ \t;]*\{\s/y) ? '}' : 'done');
    return node;
  }
}
