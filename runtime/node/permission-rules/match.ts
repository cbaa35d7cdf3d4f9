// Whether a permission rule may name a call. Claude Code sees through chains, wrappers, quotes and substitutions, and
// this does not copy that: it asks only whether the rule's words stand in the call, in their order. That is true of
// more calls than Claude Code matches, and such a call merely stays as Claude wrote it.
import type { Place, ToolCall } from '../place.ts';

const SHELLS = ['Bash', 'PowerShell', 'Monitor'];

/** Rules for Read and Edit also hold for the files that these programs and redirects name. */
const FILE_USE =
  /[<>]|(?<![\w.-])(cd|ls|find|cat|head|tail|sort|uniq|wc|cut|paste|column|tr|file|stat|diff|cmp|comm|awk|sed|strings|hexdump|od|xxd|base64|nl|tac|less|more|[ef]?grep|rg|jq|git|tee|touch|mkdir|rm|rmdir|mv|cp|ln|dd|\w+sum)(?![\w.-])/;

/** The rules with a pattern in a flag's values or a YAML list. Claude Code itself holds a bare tool's name. */
export const rulesInList = (list: string): string[] => list.match(/[\w*-]+\([\s\S]*?\)(?=$|[\s,'"\]])/g) ?? [];

const wordsOf = (text: string): string[] =>
  (
    text
      .toLowerCase()
      .replace(/['"]/g, '')
      .match(/[\w.*-]+/g) ?? []
  ).filter((word) => !/^\.+$/.test(word));

function standsIn(pattern: string, text: string): boolean {
  const spaced = (words: string[]): string => words.map((word) => ` ${word} `).join('');
  const pieces = wordsOf(pattern).flatMap((word) => ` ${word} `.split('*'));
  // A backslash divides a Windows path, and is nothing within a shell's word.
  return [text, text.replace(/\\\n?/g, '')].some((spelling) => {
    const line = spaced(wordsOf(spelling));
    let from = 0;
    return pieces.every((piece) => {
      const at = piece.trim() ? line.indexOf(piece, from) : from;
      from = at + (piece.trim() ? piece.length : 0);
      return at >= 0;
    });
  });
}

/** Only the fields that `changes` replaces count: Claude Code still checks the tool and the other fields. */
export function mayName(
  rule: string,
  call: ToolCall,
  changes: Readonly<Record<string, unknown>>,
  place: Place,
): boolean {
  const [, tool = '', pattern] = /^([^(]+)\((.*)\)$/s.exec(rule.trim()) ?? [];
  if (pattern === undefined) return false;
  const isShell = SHELLS.includes(call.tool_name);
  const isForFiles = /^(Read|Edit|Write)$/.test(tool);
  const isForTool = isShell ? SHELLS.includes(tool) : standsIn(tool === 'Task' ? 'Agent' : tool, call.tool_name);
  return Object.entries(changes).some(([key, changed]) => {
    const value = call.tool_input[key];
    if (value === undefined || value === changed) return false;
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    const glob = pattern.replace(/\?|\[.*?\]|\{.*?\}/g, '*');
    if (key === 'command') {
      const at = isForFiles ? text.search(FILE_USE) : -1;
      return at >= 0 ? standsIn(glob, `${place.cwd} ${text.slice(at)}`) : isForTool && standsIn(pattern, text);
    }
    if (isForFiles && key.endsWith('path')) return standsIn(glob, `${place.cwd} ${text} ${place.realPath?.(text)}`);
    // As in WebFetch(domain:example.com) and Agent(model:opus).
    return isForTool && !isForFiles && standsIn(pattern, `domain ${key} ${text}`);
  });
}
