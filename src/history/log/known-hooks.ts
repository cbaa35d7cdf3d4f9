// Tells which of today's handlers a recorded run belongs to.
import { redact } from '../../../runtime/node/secrets.ts';
import type { Configuration, ConfiguredHandler } from '../../claude/config/model.ts';
import { allHandlers } from '../../claude/config/module-index.ts';
import { describeHandler, type Handler } from '../../claude/contract/handlers.ts';
import { matches } from '../../claude/contract/matcher.ts';
import { withPlainPython } from '../../claude/contract/python-line.ts';
import { runsInBackground } from '../../engines/simulator/effect.ts';
import { installedHooks, nameOfOther, otherHandlers, ownsHandler } from '../../install/installed.ts';
import { catchUserError } from '../../support/user-error.ts';
import type { Run } from './records.ts';

export interface KnownHook {
  /** Its name if Hookwright installed it, else its command, redacted. */
  hook: string;
  /** As `list` shows it. */
  name?: string;
  event: string;
  /** Unset while it is disabled. */
  configured?: ConfiguredHandler;
  /** The ways in which a transcript can refer to it. */
  labels: string[];
}

export interface Identity extends Partial<Omit<KnownHook, 'event' | 'labels'>> {
  hook: string;
  /** The transcript does not name the hook, but only this one of today's handlers fits. */
  inferred?: true;
}

export const UNKNOWN_HOOK = 'unknown';

export function knownHooks(configuration: Configuration): KnownHook[] {
  const { site } = configuration;
  const installed = catchUserError(
    () => installedHooks(site),
    () => [],
  );
  const others = otherHandlers(site);
  const live = allHandlers(configuration).map((configured) => {
    const { event, handler, source } = configured;
    const own = installed.find((hook) => ownsHandler(hook, configured))?.name;
    const command = describeHandler(handler);
    const expanded = command.replaceAll('${CLAUDE_PLUGIN_ROOT}', () => source.pluginRoot ?? '');
    const labels = [command, expanded, handler.statusMessage ?? command];
    return { hook: own ?? redact(command), name: own ?? nameOfOther(others, configured), event, configured, labels };
  });
  const disabled = [
    ...installed.flatMap(({ name, record }) => (record.disabled ?? []).map((entry) => ({ ...entry, name, own: name }))),
    ...others.flatMap((each) => each.disabled.map((entry) => ({ ...entry, own: undefined }))),
  ].map(({ name, own, event, handler }) => {
    const command = String(describeHandler(handler as unknown as Handler));
    return { hook: own ?? redact(command), name, event, labels: [command, String(handler.statusMessage ?? command)] };
  });
  return [...live, ...disabled];
}

export function identify(run: Run, tool: string | undefined, known: readonly KnownHook[]): Identity {
  const { event, signature, label, subject = tool, background } = run;
  const atEvent = known.filter((each) => each.event === event);
  if (signature) return atEvent.find(({ hook }) => hook === signature) ?? { hook: signature, name: signature };
  if (label !== undefined) {
    const labelled = atEvent.filter(({ labels }) => labels.includes(withPlainPython(label)));
    // Different handlers can have the same status message.
    return labelled.every(({ hook }) => hook === labelled[0]?.hook) && labelled[0]
      ? labelled[0]
      : { hook: redact(label) };
  }
  const [only, ...more] = atEvent.filter(
    ({ configured }) =>
      !configured ||
      (runsInBackground(configured.handler) === Boolean(background) &&
        matches(configured.matcher, configured.event, subject)),
  );
  return only?.configured && more.every(({ hook }) => hook === only.hook)
    ? { ...only, inferred: true }
    : { hook: UNKNOWN_HOOK };
}
