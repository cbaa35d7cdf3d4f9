import { isObject, valueAt } from '../../../claude/config/values.ts';
import { isEventName } from '../../../claude/contract/events.ts';
import type { Edit, Problem } from '../../rule.ts';
import { configRule } from './support/config-rule.ts';
import { GUARD_HOOKS, settings } from './support/examples.ts';
import { moved, wrapped } from './support/json-edits.ts';
import { type FoundFault, faultsOf } from './support/walk-config.ts';

const PARKED = /^[_$#/]|disabled|example|backup|unused|optional/i;

/** Puts an event that stands at the top of the file under "hooks". Only the first such event makes that key. */
function underHooks({ source, fault: { path } }: FoundFault): Edit[] | undefined {
  const [event] = path;
  if (path.length > 1 || !isEventName(String(event))) return undefined;
  const hooks = valueAt(source.value, ['hooks']);
  if (isObject(hooks)) return String(event) in hooks ? undefined : moved(source, path, [['hooks']]);
  const isFirst = Object.keys(source.value ?? {}).find(isEventName) === event;
  return hooks === undefined && isFirst ? wrapped(source, path, '"hooks": { ', ' }', 'key') : undefined;
}

export const misplacedHooks = configRule({
  id: 'misplaced-hooks',
  severity: 'error',
  summary: 'An event stands outside the `hooks` key, or at the wrong depth.',
  explanation:
    "Events belong directly under the top-level `hooks` key, in settings and in a plugin's `hooks.json` alike. Anywhere else they never run. If what is misplaced may be a guard, Claude Code skips the whole file, so a guard cannot be parked under a key such as `disabledHooks`.",
  bad: settings(GUARD_HOOKS),
  unsafelyFixable: true,
  check: ({ configuration }) =>
    faultsOf(configuration, 'misplaced').map((found): Problem => {
      const { fault, problem } = found;
      const isParked = fault.skips === 'entry' && PARKED.test(String(fault.path.at(-1)));
      return { ...problem, severity: isParked ? 'info' : 'error', unsafeFix: underHooks(found) };
    }),
});
