// Cases for the rest of a matcher, so that taking any name out of it fails one.
import type { Case } from '../../cases/case-schema.ts';
import { EVENTS, isToolEvent } from '../../claude/contract/events.ts';
import { EDIT_TOOLS, SHELL_TOOLS } from '../../claude/contract/tools.ts';
import { exactNames } from '../matchers.ts';
import { type Condition, needsFile, type ResolvedRule } from '../rules.ts';

const TOOLS_WITH: Partial<Record<string, readonly string[]>> = {
  'tool_input.command': SHELL_TOOLS,
  'tool_input.file_path': ['Write', 'Edit', 'Read'],
};

/** The names for which a condition can hold. Undefined means all. */
function namesFor({ definition, argument }: Condition, { event }: ResolvedRule): readonly string[] | undefined {
  const { tools, otherTools = [] } = definition;
  const field = definition.field?.(argument);
  if (field === undefined) return isToolEvent(event) && tools ? [...tools, ...otherTools] : undefined;
  const dependsOnName = field.startsWith('tool_') || field === EVENTS[event].matcher?.field;
  return dependsOnName ? (TOOLS_WITH[field] ?? []) : undefined;
}

/** A step once for each name in its matcher on which it can act. */
export function forEachName(step: ResolvedRule): (ResolvedRule & { matcher: string })[] {
  const limits = [
    ...step.conditions.map((condition) => namesFor(condition, step)),
    step.action.definition.tools,
    needsFile(step) ? EDIT_TOOLS : undefined,
  ];
  const names = (step.matcher && exactNames(step.matcher)) || [];
  return names
    .filter((name) => limits.every((limit) => !limit || limit.includes(name)))
    .map((matcher) => ({ ...step, matcher }));
}

/** The name that a case puts to the matcher. */
export function nameIn({ event, bash, write, edit, read, payload }: Case): unknown {
  const tool = Object.entries({ Bash: bash, Write: write, Edit: edit, Read: read }).find(
    ([, given]) => given !== undefined,
  );
  return payload?.[(event && EVENTS[event].matcher?.field) || 'tool_name'] ?? tool?.[0];
}
