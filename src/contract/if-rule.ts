import { currentToolName } from './tools.ts';

/** A permission rule, which is also what a handler's `if` holds: `Tool` or `Tool(pattern)`. */
export interface Rule {
  /**
   * With an old name replaced. Text that is no rule is taken whole as a tool's name, and so matches nothing. In an `if`
   * the name must be exact: `mcp__server`, `mcp__server__*` and `*` match nothing, and `Edit` does not cover Write.
   */
  tool: string;
  /** Absent when the rule covers every call of the tool. */
  pattern?: string;
}

/** Reads a rule as the host does: from the first `(` to a `)` that ends the text. It never fails. */
export function parseRule(text: string): Rule {
  const [, tool, inside] = /^([^(]+)\((.*)\)$/s.exec(text) ?? [];
  if (tool === undefined || inside === undefined) return { tool: currentToolName(text) };
  if (inside === '' || inside === '*') return { tool: currentToolName(tool) };
  return { tool: currentToolName(tool), pattern: inside.replace(/\\([()\\])/g, '$1') };
}

/** The rules in a text that joins several with `|`, `,`, `&&`, `or` or a space. The host reads it as one, in vain. */
export function joinedRules(text: string): string[] {
  const separator = /(?<=\)|^\w+)(?:\s*(?:\|\|?|&&|,)\s*|\s+(?:(?:or|and|OR|AND)\s+)?)(?=[A-Z]\w*(?:$|[(|, ])|mcp__)/;
  return text.trim().split(separator);
}
