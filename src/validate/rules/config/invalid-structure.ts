import { isObject, valueAt } from '../../../claude/config/values.ts';
import { isEventName } from '../../../claude/contract/events.ts';
import { BLOCKING_HANDLER } from '../../examples.ts';
import type { Edit, Problem } from '../../rule.ts';
import { configRule } from './support/config-rule.ts';
import { settings } from './support/examples.ts';
import { wrapped } from './support/json-edits.ts';
import { type FoundFault, faultsOf, isEmpty, isNoteKey, rewrite } from './support/walk-config.ts';

/** Whether the skipped entry is a note or is empty, so that no hook is lost with it. */
function losesNothing({ source, fault, value }: FoundFault): boolean {
  if (fault.skips !== 'entry' || fault.path.at(-1) === 'matcher') return false;
  const owner = valueAt(source.value, fault.path.slice(0, -1));
  if (value === undefined) return isObject(owner) && Object.keys(owner).every(isNoteKey);
  return isEmpty(value) || (typeof value === 'string' && /^(\/\/|#)/.test(value));
}

function joinedNames({ fault, value }: FoundFault): string | undefined {
  const isNames = Array.isArray(value) && value.every((name) => typeof name === 'string' && /^\w+$/.test(name));
  return fault.path.at(-1) === 'matcher' && isNames && value.length > 0 ? value.join('|') : undefined;
}

const isHandler = (value: unknown): boolean =>
  isObject(value) && !('hooks' in value) && ('type' in value || 'command' in value);

/** Adds the list or the group that is missing around a value. */
function completed({ source, fault: { path }, value }: FoundFault): Edit[] | undefined {
  const isUnderEvent = (depth: number): boolean => isEventName(String(path.at(-depth)));
  if (isUnderEvent(1) || (isUnderEvent(3) && path.at(-1) === 'hooks'))
    return isHandler(value) || (isObject(value) && 'hooks' in value) ? wrapped(source, path, '[', ']') : undefined;
  return isUnderEvent(2) && isHandler(value) ? wrapped(source, path, '{ "hooks": [', '] }') : undefined;
}

export const invalidStructure = configRule({
  id: 'invalid-structure',
  severity: 'error',
  summary: 'An event does not hold a list of groups, or a matcher is not text.',
  explanation:
    'Each event holds a list of groups, and each group has an optional `matcher`, which is text, and a `hooks` list of handlers. Claude Code skips an entry of any other shape. Under `PreToolUse` or `PermissionRequest` it skips the whole file instead.',
  bad: settings({ hooks: { PreToolUse: [{ matcher: ['Bash', 'Write'], hooks: [BLOCKING_HANDLER] }] } }),
  fixable: true,
  unsafelyFixable: true,
  check: ({ configuration }) =>
    faultsOf(configuration, 'structure').map((found): Problem => {
      const joined = joinedNames(found);
      return {
        ...found.problem,
        severity: losesNothing(found) ? 'info' : 'error',
        fix: joined ? rewrite(found.source, found.fault.path, joined) : undefined,
        unsafeFix: completed(found),
      };
    }),
});
