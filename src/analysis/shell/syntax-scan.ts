// What a shell script holds, whether or not a run gets there: syntax that only bash has, and each `exit 2`.
import { forEachChild, type ParsedScript, type SyntaxNode } from 'unbash';
import type { InterpreterState } from '../interpreter-state.ts';
import type { Code } from '../source-positions.ts';

/** The bash-only syntax in a node, and whether it is fatal in /bin/sh. */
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

const BRANCHING = /^(If|Case|AndOr|Function)$/;

/** `isBash`: bash runs it, so bash-only syntax is fine. */
export function scanSyntax(state: InterpreterState, script: ParsedScript, code: Code, isBash: boolean): void {
  const { bashisms, writtenRefusals } = state.facts;
  // Such a script finds out which shell it has, and acts on that.
  const isExempt = isBash || /BASH_VERSION|\bexec +(\S*env +)?\S*bash\b/.test(code.text);
  const pending: { node: SyntaxNode; isInBranch: boolean }[] = [{ node: script, isInBranch: false }];
  for (const { node, isInBranch } of pending) {
    const [what, fatal = false] = (!isExempt && bashism(node, code.text)) || [];
    // The other fatal kinds do not even parse.
    const isConditional = isInBranch && /^(ParameterExpansion|Command)$/.test(node.type);
    if (what) bashisms.push({ ...state.fact(code.place(node.pos, node.end)), what, fatal, isConditional });
    if (node.type === 'Command' && node.name?.text === 'exit' && node.args[0]?.text === '2')
      writtenRefusals.push({ at: code.place(node.pos, node.end), how: 'exit' });
    if (node.type !== 'Script' || node.source === undefined)
      forEachChild(
        node,
        (child) => void pending.push({ node: child, isInBranch: isInBranch || BRANCHING.test(node.type) }),
      );
  }
}
