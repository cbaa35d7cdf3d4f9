import { forEachChild, type ParsedScript, type SyntaxNode } from 'unbash';
import type { Machine } from '../machine.ts';
import type { Code } from '../places.ts';

/** What is bash's own about a node, and whether /bin/sh gives up on it. */
function bashism(node: SyntaxNode, text: string): [what: string, fatal: boolean] | undefined {
  switch (node.type) {
    case 'TestCommand':
      return ['[[ … ]]', false];
    case 'ArithmeticCommand':
      return ['(( … ))', false];
    case 'ArithmeticFor':
      return ['for (( … ))', true];
    case 'HereString':
      return ['<<<', true];
    case 'ArrayValue':
      return ['an array', true];
    case 'ProcessSubstitution':
      return ['<( … )', true];
    case 'AnsiCQuoted':
      return ["$'…'", false];
    case 'Function':
      return text.startsWith('function', node.pos) ? ['the function keyword', true] : undefined;
    case 'Redirect':
      return node.operator.startsWith('&') ? [node.operator, false] : undefined;
    case 'Assignment':
      return node.append ? ['+=', false] : undefined;
    case 'ParameterExpansion':
      return node.index || node.prefix === '!' || /Replace|Slice|Case/.test(node.operation?.type ?? '')
        ? [node.text, true]
        : undefined;
    case 'Command': {
      const [name = '', ...words] = [node.name?.text, ...node.args.map((arg) => arg.text)];
      if (name === 'set' && words.includes('pipefail')) return ['set -o pipefail', true];
      if (/^(\[|test)$/.test(name) && words.includes('==')) return ['== in a test', false];
      if (name === 'read' && words.some((word) => /^-\w*[adnst]/.test(word))) return [`read ${words[0]}`, false];
      if (name === 'echo' && words[0] === '-e') return ['echo -e', false];
      return /^(source|declare|typeset|let|shopt|mapfile|readarray|pushd)$/.test(name) ? [name, false] : undefined;
    }
    default:
      return undefined;
  }
}

/** Records the syntax that only bash has, in code that /bin/sh runs. */
export function findBashisms(machine: Machine, script: ParsedScript, code: Code): void {
  // Such a script finds out which shell it has, and acts on that.
  if (/BASH_VERSION|\bexec +(\S*env +)?\S*bash\b/.test(code.text)) return;
  const pending: SyntaxNode[] = [script];
  for (const node of pending) {
    const found = bashism(node, code.text);
    if (found)
      machine.facts.bashisms.push({ ...machine.fact(code.place(node.pos, node.end)), what: found[0], fatal: found[1] });
    if (node.type !== 'Script' || node.source === undefined) forEachChild(node, (child) => void pending.push(child));
  }
}
