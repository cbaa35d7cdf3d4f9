import { type Command, parse, type SyntaxNode, type Word, type WordPart } from 'unbash';

/** How much of a shell command the host understands when it tests a rule. */
export interface ShellReading {
  /** Each simple command without its quotes and redirections, and again without its assignments and wrappers. */
  commands: string[];
  /** `arguments`: some are known only when it runs. `everything`: the host gives up on the syntax. */
  unsure?: 'arguments' | 'everything';
}

const WRAPPERS = /^(?:env|sudo|doas|xargs|timeout|time|nice|nohup|stdbuf|command|builtin|exec|watch|noglob|setsid)$/;
const KNOWN_VARIABLES = ['HOME', 'PWD', 'OLDPWD', 'USER', 'LOGNAME', 'SHELL', 'PATH', 'HOSTNAME', 'UID', 'TMPDIR'];
/** `$(cat <<'EOF' …)`, in which Claude writes commit messages, is plain text to the host. */
const QUOTED_TEXT = /^\$\(\s*cat\s+<<-?\s*['"]/;
const GOES_ON_AFTER_HEREDOC = /<<-?[ \t]*(['"])\w+\1[ \t]*\S/;
const TOO_COMPLEX: readonly string[] = [
  'BraceGroup',
  'Case',
  'Function',
  'Select',
  'Coproc',
  'ArithmeticFor',
  'ArithmeticCommand',
  'ProcessSubstitution',
  'BraceExpansion',
  'AnsiCQuoted',
  'ParameterExpansion',
];

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  // A word's parts and a substitution's script are lazy, so listing the node's own values would miss them.
  const { parts, script } = node as { parts?: unknown; script?: unknown };
  const values = new Set([...Object.values(node), parts, script].flat());
  return [...values].filter((value): value is SyntaxNode => typeof value?.type === 'string');
}

function nodesOf(node: SyntaxNode): SyntaxNode[] {
  return [node, ...childrenOf(node).flatMap(nodesOf)];
}

const expands = (word: Word | undefined): boolean => /[$`]/.test(word?.text ?? '') && word?.parts !== undefined;

function isTooComplex(node: SyntaxNode, isUnknown: (part: WordPart) => boolean): boolean {
  switch (node.type) {
    case 'Script':
      return Boolean(node.errors?.length);
    case 'Word':
      return /^[^'"]*\\[ \t]/.test(node.text);
    case 'HereDoc':
      return !node.delimiter?.quoted;
    case 'Command':
      return expands(node.name);
    case 'DoubleQuoted':
      return node.parts.some(isUnknown);
    case 'Redirect':
      return node.target?.parts?.some(({ type }) => /Expansion$/.test(type)) ?? false;
    case 'For':
      return nodesOf(node.body).some(
        (inner) => inner.type === 'SimpleExpansion' && inner.text === `$${node.name.text}`,
      );
    default:
      return TOO_COMPLEX.includes(node.type);
  }
}

function hasUnknownArgument({ args }: Command, isUnknown: (part: WordPart) => boolean): boolean {
  const parts = args.flatMap((word) => (word.type === 'Word' ? (word.parts ?? []) : []));
  return parts
    .map((part) => (part.type === 'DoubleQuoted' && part.parts.length === 1 && part.parts[0]) || part)
    .some((part) => (part.type === 'CommandExpansion' && !QUOTED_TEXT.test(part.text)) || isUnknown(part));
}

function spellings(command: Command, variables: ReadonlyMap<string, string>): string[] {
  if (!command.name) return [];
  const words = [command.name, ...command.args].map((word) =>
    word.type === 'Word' ? (variables.get(word.value) ?? word.value) : word.text,
  );
  const assignments = command.prefix.flatMap((item) => (item.type === 'Assignment' ? [item.text] : []));
  const inner = WRAPPERS.test(command.name.value) ? words.slice(1, 50).map((_, at) => words.slice(at + 1)) : [];
  return [words, [...assignments, ...words], ...inner].map((line) => line.join(' '));
}

export function readShell(text: string): ShellReading {
  const nodes = nodesOf(parse(text));
  const variables = new Map(KNOWN_VARIABLES.map((name) => [`$${name}`, `$${name}`]));
  for (const node of nodes) {
    if (node.type === 'Assignment' && node.value.type === 'Word') variables.set(`$${node.name}`, node.value.value);
  }
  const isUnknown = (part: WordPart): boolean => part.type === 'SimpleExpansion' && !variables.has(part.text);
  const simple = nodes.filter((node) => node.type === 'Command');
  const commands = simple.flatMap((command) => spellings(command, variables));
  if (GOES_ON_AFTER_HEREDOC.test(text) || nodes.some((node) => isTooComplex(node, isUnknown)))
    return { commands, unsure: 'everything' };
  return { commands, unsure: simple.some((one) => hasUnknownArgument(one, isUnknown)) ? 'arguments' : undefined };
}
