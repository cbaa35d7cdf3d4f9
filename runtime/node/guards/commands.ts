// The conditions that look for one kind of command.
import type { Place, ToolCall } from '../place.ts';
import { allowance } from '../shell/allowance.ts';
import { analyseCall, commandLineOf } from '../shell/analyse.ts';
import type { Analysis, Command } from '../shell/model.ts';
import { matchesLoosely, parsePatterns } from '../shell/patterns.ts';
import { excerpt } from '../shell/values.ts';
import { fetcherOf } from './downloads.ts';
import { pushBy } from './git-push.ts';

/** A line that could not be followed to its end counts as a match: the rest of it might be one. */
function firstMatch(
  call: ToolCall,
  place: Place,
  allow: readonly string[],
  pick: (command: Command, analysis: Analysis) => Command | false | undefined,
): string | undefined {
  const analysis = analyseCall(call, place);
  const allowed = allowance(allow, place);
  for (const command of analysis.commands) {
    const match = pick(command, analysis);
    if (match && !allowed(match)) return excerpt(match.text);
  }
  return analysis.cutShort ? excerpt(commandLineOf(call)) : undefined;
}

/** The simple command that matches one of `patterns`, such as "nc" or "kubectl delete * --all". */
export function runs(
  call: ToolCall,
  place: Place,
  patterns: readonly string[],
  allow: readonly string[] = [],
): string | undefined {
  const parsed = parsePatterns(patterns, place);
  return firstMatch(
    call,
    place,
    allow,
    (command) => parsed.some((pattern) => matchesLoosely(pattern, command)) && command,
  );
}

/** The `git push` that would change a remote ('any') or overwrite its history ('force'). */
export function gitPush(
  call: ToolCall,
  place: Place,
  kind: 'force' | 'any',
  allow: readonly string[] = [],
): string | undefined {
  return firstMatch(call, place, allow, (command) => {
    const push = pushBy(command);
    return push && (kind === 'any' || push.forces) && command;
  });
}

/** The download whose content a shell or an interpreter would run. `allow` names the download. */
export function pipesDownload(call: ToolCall, place: Place, allow: readonly string[] = []): string | undefined {
  return firstMatch(call, place, allow, fetcherOf);
}
