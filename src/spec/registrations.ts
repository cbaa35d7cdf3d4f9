import { failsClosed } from '../../runtime/node/hook.ts';
import { EVENTS } from '../claude/contract/events.ts';
import type { Handler } from '../claude/contract/handlers.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { inSafeForm, shellLines } from '../claude/contract/shell-lines.ts';
import type { Registration } from './built-hook.ts';
import { canStop } from './can-stop.ts';
import { type ResolvedRule, rulesOf, scriptEntries, timeoutOf } from './rules.ts';
import type { Spec } from './schema.ts';

/** Whether the hook's own failure stops the action at this event. */
export function blocksOnFailure(spec: Spec, event: EventName): boolean {
  return failsClosed(spec) && canStop(event);
}

function failureField(spec: Spec, event: EventName): { onFailure?: 'block' | 'continue' } {
  if (!canStop(event) || EVENTS[event].ignoresOnFailure) return {};
  if (failsClosed(spec)) return { onFailure: 'block' };
  // Spelled out on a guard, so that a reader and `validate` can tell that failing open was chosen.
  return spec.purpose === 'enforce' ? { onFailure: 'continue' } : {};
}

function registration(at: Pick<ResolvedRule, 'event' | 'matcher' | 'if'>, handler: Handler): Registration {
  const { event, matcher } = at;
  return { event, group: { ...(matcher && { matcher }), hooks: [{ ...handler, ...(at.if && { if: at.if }) }] } };
}

/** The entries for the settings. `commandLine` starts the script, in exec form. */
export function registrationsOf(
  spec: Spec,
  commandLine: readonly string[],
  observe: boolean,
  isOneLine: boolean = false,
): Registration[] {
  const [command = '', ...args] = observe ? [...commandLine, '--observe'] : commandLine;
  return [
    ...scriptEntries(spec).map((entry) => {
      const { event, timeout } = entry;
      const handler = {
        command,
        args,
        timeout,
        ...(spec.async && { async: true }),
        ...(observe ? {} : failureField(spec, event)),
      };
      return registration(entry, { type: 'command', ...inSafeForm(handler, isOneLine), ...shellLines(event, handler) });
    }),
    ...rulesOf(spec).flatMap((rule) => {
      const { event, action } = rule;
      if (!action.definition.handler) return [];
      const common = { timeout: timeoutOf(spec, event, [rule]), ...failureField(spec, event) };
      return registration(rule, action.definition.toHandler(action.argument, common, event));
    }),
  ];
}
