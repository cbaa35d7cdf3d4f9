import { failsClosed } from '../../runtime/node/hook.ts';
import { EVENTS } from '../claude/contract/events.ts';
import type { Handler } from '../claude/contract/handlers.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { inSafeForm, shellLines } from '../claude/contract/shell-lines.ts';
import type { Registration } from './built-hook.ts';
import { canStop } from './can-stop.ts';
import { rulesOf, scriptEntries, timeoutOf } from './rules.ts';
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

function registration(event: EventName, matcher: string | undefined, handler: Handler): Registration {
  return { event, group: { ...(matcher && { matcher }), hooks: [handler] } };
}

/** The entries for the settings. `commandLine` starts the script, in exec form. */
export function registrationsOf(spec: Spec, commandLine: readonly string[], observe: boolean): Registration[] {
  const [command = '', ...args] = observe ? [...commandLine, '--observe'] : commandLine;
  return [
    ...scriptEntries(spec).map(({ event, matcher, timeout }) => {
      const handler = {
        command,
        args,
        timeout,
        ...(spec.async && { async: true }),
        ...(observe ? {} : failureField(spec, event)),
      };
      return registration(event, matcher, { type: 'command', ...inSafeForm(handler), ...shellLines(event, handler) });
    }),
    ...rulesOf(spec).flatMap((rule) => {
      const { event, matcher, action } = rule;
      if (!action.definition.handler) return [];
      const common = { timeout: timeoutOf(spec, event, [rule]), ...failureField(spec, event) };
      return registration(event, matcher, action.definition.toHandler(action.argument, common, event));
    }),
  ];
}
