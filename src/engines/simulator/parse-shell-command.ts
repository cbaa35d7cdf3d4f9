import { type Command, parse, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { RULE_WRAPPERS } from '../../claude/contract/if-rule.ts';

/** How much of a shell command Claude Code understands when it tests a rule. */
export interface ParsedCommand {
  /** Each simple command without its quotes and redirections, and again without its assignments. */
  commands: string[];
  /** What wrappers such as `env` and `timeout` may run. */
  wrapped: string[];
  /** `arguments`: some are known only when it runs. `everything`: Claude Code gives up on the syntax. */
  unsure?: 'arguments' | 'everything';
}

const HARMLESS_VARIABLES = /^\$(?:PWD|OLDPWD|USER|LOGNAME|SHELL|PATH|HOSTNAME|UID|TMPDIR|[?$#])$/;
/** `"$(cat <<'EOF' …)"`, in which Claude writes commit messages, is plain text to Claude Code. */
const QUOTED_TEXT = /^\$\(\s*cat\s+<<-?\s*(['"])(\w+)\1\n(.*)\n\s*\2\s*\)$/s;
const GOES_ON_AFTER_HEREDOC = /<<-?[ \t]*(['"])\w+\1[ \t]*\S/;
const TOO_COMPLEX: readonly string[] = [
  'BraceGroup',
  'Redirected',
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

const isQuotedText = (part: WordPart): boolean => part.type === 'CommandExpansion' && QUOTED_TEXT.test(part.text);

/** Claude Code keeps a quoted text of one line, and drops a longer one. */
function plainValue(word: Word): string {
  const texts = (word.parts ?? []).flatMap((part) => (part.type === 'DoubleQuoted' ? part.parts : []));
  return texts.filter(isQuotedText).reduce((value, { text }) => {
    const body = QUOTED_TEXT.exec(text)?.[3]?.trimEnd() ?? '';
    return value.replace(text, () => (body.includes('\n') ? '' : body));
  }, word.value);
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type === 'DoubleQuoted') return node.parts.filter((part) => !isQuotedText(part));
  // A word's parts and a substitution's script are lazy, so listing the node's own values would miss them.
  const { parts, script } = node as { parts?: unknown; script?: unknown };
  const values = new Set([...Object.values(node), parts, script].flat());
  return [...values].filter((value): value is SyntaxNode => typeof value?.type === 'string');
}

function nodesOf(node: SyntaxNode): SyntaxNode[] {
  return [node, ...childrenOf(node).flatMap(nodesOf)];
}

const expands = (word: Word | undefined): boolean => /[$`]/.test(word?.text ?? '') && word?.parts !== undefined;

/** Names are written with their `$`. */
interface Variables {
  /** Those whose value is one plain word. */
  values: ReadonlyMap<string, string>;
  assigned: ReadonlySet<string>;
}

function variablesOf(nodes: readonly SyntaxNode[]): Variables {
  const variables = { values: new Map([['$HOME', '$HOME']]), assigned: new Set<string>() };
  for (const node of nodes) {
    if (node.type !== 'Assignment' || node.value.type !== 'Word') continue;
    variables.assigned.add(`$${node.name}`);
    if (/^[^\s$`*?]*$/.test(node.value.value)) variables.values.set(`$${node.name}`, node.value.value);
  }
  return variables;
}

const hasNoValue = (part: WordPart, { values }: Variables): boolean =>
  part.type === 'SimpleExpansion' && !values.has(part.text);

function isTooComplex(node: SyntaxNode, variables: Variables): boolean {
  const unknown = (parts: readonly WordPart[] = []): string[] =>
    parts.filter((part) => hasNoValue(part, variables)).map(({ text }) => text);
  const isAssigned = (name: string): boolean => variables.assigned.has(name);
  switch (node.type) {
    case 'Script':
      return Boolean(node.errors?.length);
    case 'Word':
      return (
        /^[^'"]*\\[ \t]/.test(node.text) || unknown(node.parts).some((name) => name !== node.text || isAssigned(name))
      );
    case 'HereDoc':
      return !node.delimiter?.quoted;
    case 'Command':
      return expands(node.name);
    case 'DoubleQuoted':
      return unknown(node.parts).some(
        (name) => node.parts.length === 1 || !(isAssigned(name) || HARMLESS_VARIABLES.test(name)),
      );
    case 'CommandExpansion':
      return isQuotedText(node);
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

function hasUnknownArgument({ args }: Command, variables: Variables): boolean {
  const parts = args.flatMap((word) => (word.type === 'Word' ? (word.parts ?? []) : []));
  return parts
    .map((part) => (part.type === 'DoubleQuoted' && part.parts.length === 1 && part.parts[0]) || part)
    .some((part) => (part.type === 'CommandExpansion' && !isQuotedText(part)) || hasNoValue(part, variables));
}

function wordsOf(command: Command, variables: Variables): string[] {
  return [...(command.name ? [command.name] : []), ...command.args].map((word) =>
    word.type === 'Word' ? (variables.values.get(word.value) ?? plainValue(word)) : word.text,
  );
}

function spellings(command: Command, variables: Variables): string[] {
  const words = wordsOf(command, variables);
  const prefixes = command.prefix.flatMap((item) => (item.type === 'Assignment' ? [item.text] : []));
  const lines = [words, [...prefixes, ...words], ...(words[0] === 'xargs' ? [words.slice(1)] : [])];
  return command.name ? lines.map((line) => line.join(' ')) : [];
}

function behindWrapper(words: string[]): string[] {
  return RULE_WRAPPERS.test(words[0] ?? '') ? words.slice(1, 50).map((_, at) => words.slice(at + 1).join(' ')) : [];
}

export function parseShellCommand(text: string): ParsedCommand {
  const nodes = nodesOf(parse(text));
  const variables = variablesOf(nodes);
  const simple = nodes.filter((node) => node.type === 'Command');
  const read = {
    commands: simple.flatMap((command) => spellings(command, variables)),
    wrapped: simple.flatMap((command) => behindWrapper(wordsOf(command, variables))),
  };
  if (GOES_ON_AFTER_HEREDOC.test(text) || nodes.some((node) => isTooComplex(node, variables))) {
    return { ...read, unsure: 'everything' };
  }
  return { ...read, unsure: simple.some((one) => hasUnknownArgument(one, variables)) ? 'arguments' : undefined };
}
