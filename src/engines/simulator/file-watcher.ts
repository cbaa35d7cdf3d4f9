// Claude Code sets up its watcher of folders and files from the settings files, before it loads any plugin.

import { basename } from 'node:path';
import type { ConfiguredHandler } from '../../claude/config/model.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import type { Firing } from './effect.ts';

const inSettings = (handlers: readonly ConfiguredHandler[]): ConfiguredHandler[] =>
  handlers.filter(({ source, state }) => state.is === 'active' && source.kind !== 'plugin');

export function followsCwd(handlers: readonly ConfiguredHandler[]): boolean {
  return inSettings(handlers).some(({ event }) => hasTrait(event, 'needsWatcher'));
}

/** A note for a FileChanged event that the configuration alone would never trigger. */
export function unwatchedNote(handlers: readonly ConfiguredHandler[], payload: Firing['payload']): string | false {
  const name = basename(String(payload?.file_path));
  const isNamed = inSettings(handlers).some(
    ({ event, matcher = '' }) =>
      hasTrait(event, 'watchesFiles') && matcher.split('|').some((part) => basename(part.trim()) === name),
  );
  return (
    hasTrait(payload?.hook_event_name, 'watchesFiles') &&
    !isNamed &&
    `No FileChanged matcher in a settings file names ${name}, so Claude Code watches it only if a hook returns it in watchPaths.`
  );
}
