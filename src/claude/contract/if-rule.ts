import { currentToolName } from './tools.ts';

/** A permission rule, which is also what a handler's `if` holds: `Tool` or `Tool(pattern)`. */
export interface PermissionRule {
  /**
   * With an old name replaced. Text that is no rule is taken whole as a tool's name, and so matches nothing. In an `if`
   * the name must be exact: `mcp__server`, `mcp__server__*` and `*` match nothing, and `Edit` does not cover Write.
   */
  tool: string;
  /** Absent when the rule covers every call of the tool. */
  pattern?: string;
}

/** Reads a rule as Claude Code does: from the first `(` to a `)` that ends the text. It never fails. */
export function parseRule(text: string): PermissionRule {
  const [, tool, inside] = /^([^(]+)\((.*)\)$/s.exec(text) ?? [];
  if (tool === undefined || inside === undefined) return { tool: currentToolName(text) };
  if (inside === '' || inside === '*') return { tool: currentToolName(tool) };
  return { tool: currentToolName(tool), pattern: inside.replace(/\\([()\\])/g, '$1') };
}

/** The rules in a text that joins several with `|`, `,`, `&&`, `or` or a space. Claude Code reads it as one rule, which matches nothing. */
export function joinedRules(text: string): string[] {
  const separator = /(?<=\)|^\w+)(?:\s*(?:\|\|?|&&|,)\s*|\s+(?:(?:or|and|OR|AND)\s+)?)(?=[A-Z]\w*(?:$|[(|, ])|mcp__)/;
  return text.trim().split(separator);
}

/** How the pattern of an `if` is read, and the input field that it is tested against. */
export interface PatternSubject {
  as: 'command' | 'path' | 'text';
  field: string;
}

/** On any other tool, among them WebFetch, Agent, Skill and MCP tools, an `if` with a pattern never matches. */
export const PATTERN_SUBJECTS: ReadonlyMap<string, PatternSubject> = new Map([
  ['Bash', { as: 'command', field: 'command' }],
  ['PowerShell', { as: 'command', field: 'command' }],
  ['Monitor', { as: 'command', field: 'command' }],
  ['Read', { as: 'path', field: 'file_path' }],
  ['Write', { as: 'path', field: 'file_path' }],
  ['Edit', { as: 'path', field: 'file_path' }],
  ['NotebookEdit', { as: 'path', field: 'notebook_path' }],
  ['Grep', { as: 'text', field: 'pattern' }],
  ['Glob', { as: 'text', field: 'pattern' }],
]);

/** The programs behind which Claude Code looks for the command that a rule names. */
export const RULE_WRAPPERS =
  /^(?:env|sudo|doas|xargs|timeout|time|nice|nohup|stdbuf|command|builtin|exec|watch|noglob|setsid)$/;
