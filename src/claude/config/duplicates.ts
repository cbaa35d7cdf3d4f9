import { EVENTS } from '../contract/events.ts';
import type { Handler } from '../contract/handlers.ts';
import type { ConfiguredHandler } from './model.ts';
import { isFrontmatter } from './source.ts';

function identity(handler: Handler): unknown[] {
  switch (handler.type) {
    case 'command':
      return [handler.command, handler.args, handler.shell ?? 'bash'];
    case 'http':
      return [handler.url];
    case 'mcp_tool':
      return [handler.server, handler.tool, handler.input];
    default:
      return [handler.prompt];
  }
}

/** Of the handlers that match one event, Claude Code runs only the last with each key. */
export function handlerKey({ source, handler }: ConfiguredHandler): string {
  const owner = isFrontmatter(source) ? source.file : source.pluginRoot;
  return JSON.stringify([owner, handler.type, handler.if ?? '', ...identity(handler)]);
}

/** Each active handler that a later one, with the same key, event and matcher, always replaces. */
export function replacements(handlers: readonly ConfiguredHandler[]): Map<ConfiguredHandler, ConfiguredHandler> {
  const slotOf = (configured: ConfiguredHandler): string => {
    const { event, matcher = '' } = configured;
    return `${event} ${matcher === '*' || !EVENTS[event].matcher ? '' : matcher} ${handlerKey(configured)}`;
  };
  const live = handlers.filter(({ state }) => state.is === 'active' || state.is === 'duplicate');
  const last = new Map(live.map((configured) => [slotOf(configured), configured]));
  const pairs = live.map((configured) => [configured, last.get(slotOf(configured)) ?? configured] as const);
  return new Map(pairs.filter(([configured, winner]) => configured !== winner));
}
