import { closest } from '../../support/closest.ts';
import { EVENT_NAMES, isEventName } from '../contract/events.ts';
import type { Handler } from '../contract/handlers.ts';
import { CONTRACT_VERSION } from '../contract/limits.ts';
import type { EventName } from '../contract/payloads.ts';
import { checkHandler, type Flaw } from './check-handler.ts';
import type { Source, ValuePath } from './model.ts';
import { isGuardEvent, looksLikeGroup, mayHoldGuard } from './stray-hooks.ts';
import { describeValue, isObject, type JsonObject } from './values.ts';

export type Checked = Pick<Source, 'groups' | 'faults'>;

const GROUP = '{"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}';

/** Patterns of other agents' event names and of common guesses, each with the Claude Code event that is meant. */
const LOOK_ALIKES: readonly (readonly [EventName, RegExp])[] = [
  ['UserPromptSubmit', /prompt|usermessage/i],
  ['SubagentStop', /subagent.?(end|finish|complete)/i],
  ['SessionStart', /start|init/i],
  ['SessionEnd', /session|exit/i],
  ['Stop', /stop|(agent|response|turn)(end|complete)?$/i],
  ['PreToolUse', /^(pre|before)/i],
  ['PostToolUse', /^(post|after)/i],
];

const faulty = (flaw: Flaw, skipsFile: boolean): Checked => ({
  groups: [],
  faults: [{ ...flaw, skips: skipsFile ? 'file' : 'entry' }],
});

export function combined(parts: readonly Checked[]): Checked {
  return { groups: parts.flatMap(({ groups }) => groups), faults: parts.flatMap(({ faults }) => faults) };
}

function groupFlaw(event: EventName, group: unknown, path: ValuePath): Flaw | undefined {
  const flaw = (cause: string, advice: string, ...key: string[]): Flaw => ({
    kind: 'structure',
    cause,
    advice,
    path: [...path, ...key],
  });
  if (!isObject(group)) return flaw(`an entry of ${event} is ${describeValue(group)}`, `Write ${GROUP}.`);
  const { hooks, matcher } = group;
  if (hooks === undefined && ('type' in group || 'command' in group))
    return flaw(`a handler stands directly under ${event}`, `Put it in a group: ${GROUP}.`);
  if (!Array.isArray(hooks))
    return flaw(`a group's "hooks" is ${describeValue(hooks)}`, `It must be a list: ${GROUP}.`, 'hooks');
  if (matcher === undefined || typeof matcher === 'string') return undefined;
  const advice = 'It must be text, such as "Edit|Write". Leave it out to match everything.';
  return flaw(`a matcher is ${describeValue(matcher)}`, advice, 'matcher');
}

function checkGroup(event: EventName, group: unknown, path: ValuePath): Checked {
  if (mayHoldGuard(group, { groups: false })) {
    const advice = 'Put each event directly under "hooks".';
    return faulty({ kind: 'misplaced', cause: `another event stands inside ${event}`, advice, path }, true);
  }
  const flaw = groupFlaw(event, group, path);
  if (flaw) return faulty(flaw, isGuardEvent(event));
  const { matcher, hooks } = group as { matcher?: string; hooks: Handler[] };
  const entries = hooks.map((handler, index) => ({ handler, path: [...path, 'hooks', index] }));
  const flaws = entries.map((entry) => checkHandler(entry.handler, entry.path));
  return {
    groups: [{ event, path, matcher, handlers: entries.filter((_, index) => flaws[index]?.length === 0) }],
    faults: flaws.flat().map((each) => ({ ...each, skips: isGuardEvent(event) ? 'file' : 'entry' })),
  };
}

function checkUnknownEvent(name: string, value: unknown, path: ValuePath): Checked {
  const skipsFile = mayHoldGuard(value, { groups: !Array.isArray(value) });
  const at = { path, part: 'key' } as const;
  if (name === 'hooks' || (skipsFile && !closest(name, EVENT_NAMES))) {
    const advice = 'Put each event directly under "hooks", with its groups in a list.';
    return faulty({ ...at, kind: 'misplaced', cause: `"${name}" holds hooks but is no event`, advice }, skipsFile);
  }
  const meant = closest(name, EVENT_NAMES) ?? LOOK_ALIKES.find(([, names]) => names.test(name))?.[0];
  const advice = meant ? `Did you mean ${meant}?` : 'Unless it is newer than that, choose another.';
  const cause = `"${name}" is no event in Claude Code ${CONTRACT_VERSION}, the newest that Hookwright knows`;
  return faulty({ ...at, kind: 'event', cause, advice }, skipsFile);
}

function checkEvent(name: string, value: unknown, path: ValuePath): Checked {
  if (!isEventName(name)) return checkUnknownEvent(name, value, path);
  if (Array.isArray(value)) return combined(value.map((group, index) => checkGroup(name, group, [...path, index])));
  const flaw = { cause: `${name} is ${describeValue(value)}`, advice: `It must be a list: [${GROUP}].`, path };
  const skipsFile = (isGuardEvent(name) && value !== null) || mayHoldGuard(value, { groups: false });
  return faulty({ kind: 'structure', ...flaw }, skipsFile);
}

/** Sorts an object of events into what Claude Code loads and what it does not. */
export function checkHooks(hooks: unknown, path: ValuePath): Checked {
  if (hooks === undefined) return combined([]);
  if (isObject(hooks) && !looksLikeGroup(hooks))
    return combined(
      Object.entries(hooks as JsonObject).map(([name, value]) => checkEvent(name, value, [...path, name])),
    );
  const cause = `"hooks" is ${isObject(hooks) ? 'a group with no event' : describeValue(hooks)}`;
  const advice = `It must be an object of events: {"PreToolUse": [${GROUP}]}.`;
  const skipsFile = isObject(hooks) || (Array.isArray(hooks) && hooks.flat(Number.POSITIVE_INFINITY).some(isObject));
  return faulty({ kind: 'structure', cause, advice, path }, skipsFile);
}
