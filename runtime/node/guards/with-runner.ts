import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash';
import type { ToolCall } from '../place.ts';
import { commandLineOf } from '../shell/analyse.ts';
import { among } from '../shell/options.ts';
import { unwrap } from '../shell/wrappers.ts';

const LONGEST_LINE = 20_000;

/** A command's words from the program on, past the wrappers that leave its environment alone. */
function wordsOf({ name, args }: Command): { text: string; pos: number }[] {
  let words = name ? [name, ...args] : [];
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
  let unsure = false;
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Script' && (node.errors?.length || node.source !== undefined)) unsure = true;
    if (node.type === 'Function' && programs.includes(node.name.value)) unsure = true;
    if (node.type === 'Assignment' && node.name === 'PATH') unsure = true;
    if (node.type === 'Command') {
      const words = wordsOf(node);
      const begins = (phrase: string): boolean =>
        phrase
          .trim()
          .split(/\s+/)
          .every((word, at) => words[at]?.text === word);
      if (among(words[0]?.text, 'source . conda') && /(^|\/)activate["']?$/.test(words[1]?.text ?? '')) unsure = true;
      if (words[0] && programs.some(begins) && !begins(runner)) starts.add(words[0].pos);
    }
    forEachChild(node, visit);
  };
  visit(parse(line));
  if (unsure || starts.size === 0) return undefined;
  const cuts = [0, ...[...starts].sort((a, b) => a - b)];
  return cuts.map((start, at) => line.slice(start, cuts[at + 1])).join(`${runner} `);
}
