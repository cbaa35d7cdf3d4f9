// One case for each name in a matcher, so that a test fails if someone removes a name.
import type { Case } from '../../cases/case-schema.ts';
import { EVENTS, isToolEvent } from '../../claude/contract/events.ts';
import { EDIT_TOOLS, SHELL_TOOLS } from '../../claude/contract/tools.ts';
import { exactNames } from '../matchers.ts';
import { type Condition, needsFile, type ResolvedRule } from '../rules.ts';

const TOOLS_WITH: Partial<Record<string, readonly string[]>> = {
  'tool_input.command': SHELL_TOOLS,
  'tool_input.file_path': ['Write', 'Edit', 'Read'],
};

/** The matcher names (usually tools) for which a condition can hold. Undefined means all. */
function namesFor({ definition, argument }: Condition, { event }: ResolvedRule): readonly string[] | undefined {
  const { tools, otherTools = [] } = definition;
  const field = definition.field?.(argument);
  if (field === undefined) return isToolEvent(event) && tools ? [...tools, ...otherTools] : undefined;
  const dependsOnName = field.startsWith('tool_') || field === EVENTS[event].matcher?.field;
  return dependsOnName ? (TOOLS_WITH[field] ?? []) : undefined;
}

/** A copy of the rule for each name in its matcher on which it can act. */
export function forEachName(rule: ResolvedRule): (ResolvedRule & { matcher: string })[] {
  const limits = [
    ...rule.conditions.map((condition) => namesFor(condition, rule)),
    rule.action.definition.tools,
    needsFile(rule) ? EDIT_TOOLS : undefined,
  ];
  const names = (rule.matcher && exactNames(rule.matcher)) || [];
  return names
    .filter((name) => limits.every((limit) => !limit || limit.includes(name)))
    .map((matcher) => ({ ...rule, matcher }));
}

/** The value in a case that the matcher is compared with, such as the tool's name. */
export function nameIn({ event, bash, write, edit, read, payload }: Case): unknown {
  const tool = Object.entries({ Bash: bash, Write: write, Edit: edit, Read: read }).find(
    ([, given]) => given !== undefined,
  );
  return payload?.[(event && EVENTS[event].matcher?.field) || 'tool_name'] ?? tool?.[0];
}
