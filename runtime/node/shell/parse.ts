import { type ParsedScript, parse } from 'unbash';

const MOST_OPEN_SUBSTITUTIONS = 100;
const MOST_HEREDOCS_A_LINE = 5000;

/** Parses a script, but throws a RangeError for the two shapes on which the parser would take minutes. */
export function parseWithinLimits(source: string): ParsedScript {
  const openAt: number[] = [];
  let [depth, heredocs] = [0, 0];
  const tokens = /[$<>]?\(|\$?\{|[)}\n]|<</g;
  for (let token = tokens.exec(source)?.[0]; token; token = tokens.exec(source)?.[0]) {
    if (token === '\n') heredocs = 0;
    else if (token === '<<') heredocs++;
    else if (token === '(' || token === '{') depth++;
    else if (token.length === 2) openAt.push(depth++);
    else if (openAt.at(-1) === --depth) openAt.pop();
    if (openAt.length > MOST_OPEN_SUBSTITUTIONS || heredocs > MOST_HEREDOCS_A_LINE)
      throw new RangeError('The command nests too deeply');
  }
  return parse(source);
}
