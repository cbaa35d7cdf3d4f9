import { failsClosed } from '../../runtime/node/hook.ts';
import { EVENTS } from '../claude/contract/events.ts';
import type { Handler } from '../claude/contract/handlers.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { shellLines } from '../claude/contract/shell-lines.ts';
import type { Registration } from './built-hook.ts';
import { canStop } from './check.ts';
import { isScripted, type ResolvedRule, rulesOf, scriptEntries, timeoutOf } from './rules.ts';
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

/** The variables that header values name; the host blanks any that are not listed. */
function variablesIn(headers: Record<string, string>): string[] {
  return [...new Set(Object.values(headers).flatMap((value) => value.match(/(?<=\$\{?)[A-Za-z_]\w*/g) ?? []))];
}

export function handlerWithoutScript(spec: Spec, step: ResolvedRule): Handler {
  const { name, argument } = step.action;
  const timeout = timeoutOf(spec, step.event, [step]);
  const onFailure = failureField(spec, step.event);
  if (name === 'prompt' || name === 'agent') {
    // Without it, a "no" about one tool call ends the whole turn.
    const goesOn = name === 'prompt' && EVENTS[step.event].ifRule;
    return {
      type: name,
      prompt: argument.text,
      ...(argument.model && { model: argument.model }),
      timeout,
      ...(goesOn && { continueOnBlock: true }),
    };
  }
  if (name === 'mcp') return { type: 'mcp_tool', ...argument, timeout, ...onFailure };
  if (name !== 'http') throw new Error(`${name} needs a script`);
  const allowedEnvVars = variablesIn(argument.headers ?? {});
  return { type: 'http', ...argument, ...(allowedEnvVars.length > 0 && { allowedEnvVars }), timeout, ...onFailure };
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
      return registration(event, matcher, { type: 'command', ...handler, ...shellLines(event, handler) });
    }),
    ...rulesOf(spec)
      .filter((step) => !isScripted(step))
      .map((step) => registration(step.event, step.matcher, handlerWithoutScript(spec, step))),
  ];
}
