// Rules that are well formed and can never act. Their derived cases would be made to fit, and pass.
import { runs } from '../../runtime/node/guards/commands.ts';
import { fieldsOf, TOOL_FIELDS } from '../analysis/matched-tools.ts';
import { PATTERN_SUBJECTS, parseRule } from '../claude/contract/if-rule.ts';
import { type CommonTool, EDIT_TOOLS, NEW_TEXT, SHELL_TOOLS } from '../claude/contract/tools.ts';
import { didYouMean } from '../support/closest.ts';
import { listed } from '../support/listed.ts';
import { EXAMPLE_PLACE } from './derive/examples.ts';
import { exactNames } from './matchers.ts';
import type { ResolvedRule } from './rules.ts';

/** A result has optional fields that no list names, so only these guesses are surely wrong. */
const NOT_IN_SHELL_RESULT = /^(output|result|content|text|error|status|code|exit_?(code|status)|return_?code)$/i;

function fieldFault(path: string, { matcher }: ResolvedRule): string | undefined {
  const [top, key] = path.split('.');
  const tools = (exactNames(matcher ?? '') ?? []) as CommonTool[];
  if (!key || tools.length === 0 || !tools.every((tool) => Object.hasOwn(TOOL_FIELDS, tool))) return undefined;
  const isAmong = (names: readonly string[]) => (tool: string) => names.includes(tool);
  if (top === 'tool_response' && tools.every(isAmong(SHELL_TOOLS)) && NOT_IN_SHELL_RESULT.test(key))
    return `a command's result has no ${key}. Use tool_response.stdout or stderr; one that fails fires PostToolUseFailure, with \`error\`.`;
  const known = [...new Set(tools.flatMap(fieldsOf))];
  const isNewText = Object.values(NEW_TEXT).includes(`${top}.${key}`) && tools.some(isAmong(EDIT_TOOLS));
  if (top !== 'tool_input' || known.includes(key) || isNewText) return undefined;
  return `the input of ${listed(tools)} has no ${key}.${didYouMean(key, known) || ` It has ${known.join(', ')}.`}`;
}

/** The words before the first flag or wildcard. */
const leadingWords = (pattern: string): string[] => pattern.replace(/(:?\*|\s-).*/s, '').match(/\S+/g) ?? [];

function commandFault(pattern: string, rule: string): string | undefined {
  const { tool, pattern: wanted } = parseRule(rule);
  if (!wanted || PATTERN_SUBJECTS.get(tool)?.as !== 'command') return undefined;
  const [start, words] = [leadingWords(wanted), leadingWords(pattern)];
  const agrees = start
    .slice(0, words.length)
    .every((word, at) => words[at]?.startsWith(word) || word.endsWith(`/${words[at]}`));
  const wrapped = { tool_name: 'Bash', tool_input: { command: `${start.join(' ')} ${pattern}` } };
  return agrees || runs(wrapped, EXAMPLE_PLACE, [pattern])
    ? undefined
    : `\`if\` keeps \`${pattern}\` from starting the hook. Remove \`if\`, or give that command a hook of its own.`;
}

export function reachFaults(rule: ResolvedRule): (string | undefined)[] {
  return rule.conditions.flatMap(({ name, definition, argument }) => {
    const [field, only] = [definition.field?.(argument), rule.if];
    if (field) return fieldFault(field, rule);
    const isRuns = name === 'runs' && !definition.isNegated;
    return isRuns && only ? (argument as string[]).map((pattern) => commandFault(pattern, only)) : [];
  });
}
