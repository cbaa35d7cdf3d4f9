import type { Place } from '../place.ts';
import type { Command } from './model.ts';
import { matchesExactly, parsePatterns } from './patterns.ts';

/** Makes a test of whether `allow` exempts a command, by itself or together with what wraps it. */
export function allowance(allow: readonly string[], place: Place): (command: Command) => boolean {
  let patterns: Command[] | undefined;
  const allowed = (command: Command): boolean => {
    patterns ??= parsePatterns(allow, place);
    // Allowing a command here says nothing about the same words on another machine.
    if (!command.remote && patterns.some((pattern) => matchesExactly(pattern, command, place))) return true;
    return command.parent !== undefined && allowed(command.parent);
  };
  return allow.length > 0 ? allowed : () => false;
}
