import type { ToolCall } from '../place.ts';
import { commandLineOf } from '../shell/analyse.ts';
import { among } from '../shell/options.ts';
import { Parser } from '../shell/parser.ts';
import { Budget, type Part, type SyntaxNode, type Word } from '../shell/syntax.ts';
import { unwrap } from '../shell/wrappers.ts';

const LONGEST_LINE = 20_000;

/** Every node, those inside substitutions too. */
function nodesIn(nodes: readonly SyntaxNode[]): SyntaxNode[] {
  const inPart = (part: Part): SyntaxNode[] =>
    'script' in part ? nodesIn(part.script) : 'operand' in part ? part.operand.flatMap(inPart) : [];
  const inWord = ({ parts, items = [] }: Word): SyntaxNode[] => [...parts.flatMap(inPart), ...items.flatMap(inWord)];
  return nodes.flatMap((node) => {
    const words = [...node.words, ...node.redirects.map(({ target }) => target)];
    return [node, ...words.flatMap(inWord), ...nodesIn(node.body)];
  });
}

/** A command's words from the program on, past the wrappers that leave its environment alone. */
function wordsOf(node: SyntaxNode): Word[] {
  const start = node.words.findIndex(({ assigns }) => !assigns);
  let words = node.kind === 'simple' && start >= 0 ? node.words.slice(start) : [];
  for (let layers = 0; layers < 8 && among(words[0]?.text, 'timeout time env nice nohup exec'); layers++) {
    const [program = '', ...rest] = words.map(({ text }) => text);
    const inner = unwrap({ program, args: rest, cwd: '/' });
    words = inner && 'argv' in inner ? words.slice(-inner.argv.length) : [];
  }
  return words;
}

/**
 * The command line with `runner` before each bare use of `programs`, and nothing else changed.
 * Undefined when there is no such use, or when the line chooses its own environment or does not parse.
 */
export function withRunner(call: ToolCall, runner: string, programs: readonly string[]): string | undefined {
  const line = commandLineOf(call);
  if (call.tool_name === 'PowerShell' || line.length > LONGEST_LINE) return undefined;
  const starts = new Set<number>();
  const parser = new Parser(line, new Budget(line));
  for (const node of nodesIn(parser.script())) {
    const words = wordsOf(node);
    const activates = among(words[0]?.text, 'source . conda') && /(^|\/)activate["']?$/.test(words[1]?.text ?? '');
    const setsPath = node.words.some(({ assigns }) => among(assigns, 'PATH= PATH+='));
    if (activates || setsPath || (node.kind === 'function' && programs.includes(node.name))) return undefined;
    const begins = (phrase: string): boolean =>
      phrase
        .trim()
        .split(/\s+/)
        .every((word, at) => words[at]?.text === word);
    if (words[0] && programs.some(begins) && !begins(runner)) starts.add(words[0].start);
  }
  if (parser.hasErrors || starts.size === 0) return undefined;
  const cuts = [0, ...[...starts].sort((a, b) => a - b)];
  return cuts.map((start, at) => line.slice(start, cuts[at + 1])).join(`${runner} `);
}
