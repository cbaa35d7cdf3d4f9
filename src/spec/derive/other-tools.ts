// Cases for the rest of a matcher, so that taking any name out of it fails one.
import type { Case } from '../../cases/case-schema.ts';
import { EVENTS, isToolEvent } from '../../claude/contract/events.ts';
import { READ_TOOLS, SHELL_TOOLS } from '../../claude/contract/tools.ts';
import { ACTIONS } from '../actions.ts';
import { FILE } from '../command-line.ts';
import { CONDITIONS } from '../conditions.ts';
import { exactNames } from '../matchers.ts';
import { type Condition, commandsOf, type ResolvedRule } from '../rules.ts';

const TOOLS_WITH: Partial<Record<string, readonly string[]>> = {
  'tool_input.command': SHELL_TOOLS,
  'tool_input.file_path': ['Write', 'Edit', 'Read'],
};

/** The names for which a condition can hold. Undefined means all. */
function namesFor({ name, argument }: Condition, { event }: ResolvedRule): readonly string[] | undefined {
  if (name === 'matches' || name === 'lacks') {
    const isOwn = argument.field.startsWith('tool_') || argument.field === EVENTS[event].matcher?.field;
    return isOwn ? (TOOLS_WITH[argument.field] ?? []) : undefined;
  }
  const { tools } = CONDITIONS[name];
  if (!isToolEvent(event)) return undefined;
  return name === 'path' ? [...(tools ?? []), ...READ_TOOLS] : tools;
}

/** A step once for each name in its matcher on which it can act. */
export function forEachName(step: ResolvedRule): (ResolvedRule & { matcher: string })[] {
  const limits = [
    ...step.conditions.map((condition) => namesFor(condition, step)),
    ACTIONS[step.action.name].tools,
    commandsOf(step).some((command) => command.includes(FILE)) ? CONDITIONS.path.tools : undefined,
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
