// Claude Code skips a whole file in which a blocking hook, such as on PreToolUse, seems misplaced. Otherwise the file's
// permissions would apply without the hook.

import { closest } from '../../support/closest.ts';
import { hasTrait } from '../contract/event-traits.ts';
import { EVENT_NAMES, isEventName } from '../contract/events.ts';
import type { Fault } from './model.ts';
import { entriesOf, isObject, type JsonObject } from './values.ts';

const SEARCH_DEPTH = 3;

/** Keys under which names are the user's own, so that nothing there is taken for a hook. */
const FREE_FORM = new Set([
  'mcpServers',
  'managedMcpServers',
  'lspServers',
  'pluginConfigs',
  'enabledPlugins',
  'extraKnownMarketplaces',
  'env',
  'skillOverrides',
  'modelSettings',
]);

interface Search {
  /** Whether anything shaped like a matcher group counts, for when its event is unknown. */
  groups: boolean;
  skip?: ReadonlySet<string>;
  depth?: number;
  amongHandlers?: boolean;
}

export const isGuardEvent = (name: string): boolean => hasTrait(name, 'holdsGuards');

const isFilled = (value: unknown): boolean => value !== null && !(Array.isArray(value) && value.length === 0);

export function looksLikeGroup(value: unknown): boolean {
  if (!isObject(value)) return false;
  const { hooks } = value;
  if ('matcher' in value) return typeof hooks === 'object' && isFilled(hooks);
  if (Object.keys(value).some(isEventName)) return false;
  return Array.isArray(hooks) ? hooks.length > 0 : isObject(hooks) && typeof hooks.type === 'string';
}

export function mayHoldGuard(value: unknown, { groups, skip, depth = SEARCH_DEPTH, amongHandlers }: Search): boolean {
  if (entriesOf(value).some(([key, child]) => isGuardEvent(key) && isFilled(child))) return true;
  if (groups && looksLikeGroup(value)) return true;
  if (depth === 0 || (amongHandlers && isObject(value) && typeof value.type === 'string')) return false;
  const deeper = { groups, skip, depth: depth - 1, amongHandlers };
  if (Array.isArray(value)) return value.some((item) => mayHoldGuard(item, deeper));
  return entriesOf(value).some(
    ([key, child]) =>
      !skip?.has(key) &&
      mayHoldGuard(child, {
        ...deeper,
        groups: groups && !isEventName(key),
        amongHandlers: key === 'hooks' && Array.isArray(child),
      }),
  );
}

const namesEvents = (value: unknown): boolean => entriesOf(value).some(([key]) => isEventName(key));

/** Hooks that stand outside the file's "hooks" key. */
export function strayHooks(file: JsonObject, skip: ReadonlySet<string> = FREE_FORM): Fault[] {
  return Object.entries(file).flatMap(([key, value]): Fault[] => {
    if (key === 'hooks' || skip.has(key) || !isFilled(value)) return [];
    const skipsFile = isGuardEvent(key) || mayHoldGuard(value, { groups: !isEventName(key), skip });
    const fault = { kind: 'misplaced', skips: skipsFile ? 'file' : 'entry', path: [key], part: 'key' } as const;
    const event = isEventName(key) ? key : skipsFile && closest(key, EVENT_NAMES);
    if (event)
      return [{ ...fault, cause: `"${key}" stands outside "hooks"`, advice: `Write "hooks": {"${event}": […]}.` }];
    const isMeant = (namesEvents(value) && closest(key, ['hooks'])) || (isObject(value) && namesEvents(value.hooks));
    if (!skipsFile && !isMeant) return [];
    const advice = 'Move them under "hooks" at the top of the file, or out of the file if they are not in use.';
    return [{ ...fault, cause: `there are hooks under "${key}"`, advice }];
  });
}
