// What several conditions have in common.
import { isToolEvent } from '../claude/contract/events.ts';
import { SHELL_TOOLS } from '../claude/contract/tools.ts';
import { listed } from '../support/listed.ts';
import type { ConditionDefinition } from './definition.ts';
import { list } from './value-schemas.ts';

/** For a condition on a tool call, whose Node function takes (input, place, argument, allow). */
const ON_CALL = {
  worksAt: isToolEvent,
  node: (argument, { call, literal }) => call('input', 'place', literal(argument), 'allow'),
} satisfies Partial<ConditionDefinition<unknown>>;

export const PARSES_SHELL = { parsesShell: true, bash: { unsupported: 'parsing shell commands' } } as const;
export const ON_COMMAND = { ...ON_CALL, ...PARSES_SHELL, finds: 'the command', tools: SHELL_TOOLS };
export const ON_GLOBS = {
  ...ON_CALL,
  schema: list,
  finds: 'the file',
  normalise: (globs: string[]) => globs.flatMap(withoutBraces),
};

/** A call of a Python function that takes (payload, place, argument, allow). */
export function pythonCheck(name: string): ConditionDefinition<string | string[]>['python'] {
  return (argument, { call, literal }) => call(name, 'payload', 'place', literal(argument), 'ALLOW');
}

/** `*.{ts,js}` as two globs: .gitignore's grammar has no braces, so it would match nothing. */
function withoutBraces(glob: string): string[] {
  const [group, choices] = glob.match(/\{([^{}]*,[^{}]*)\}/) ?? [];
  return group && choices
    ? choices.split(',').flatMap((choice) => withoutBraces(glob.replace(group, () => choice)))
    : [glob];
}

export function globWords(globs: readonly string[]): string {
  const exceptions = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const not = exceptions.length > 0 ? ` (not ${listed(exceptions)})` : '';
  return listed(globs.filter((glob) => !glob.startsWith('!'))) + not;
}
