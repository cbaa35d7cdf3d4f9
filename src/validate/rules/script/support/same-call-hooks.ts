// Hooks that fire for the same tool call.

import { type AnalysedHook, perHook } from '../../../../analysis/analyse-handlers.ts';
import { effectsOf } from '../../../../analysis/answer-effects.ts';
import { matchedToolsOf } from '../../../../analysis/matched-tools.ts';
import { answersOf } from '../../../../analysis/printed-output.ts';
import { hasTrait } from '../../../../claude/contract/event-traits.ts';
import { shortName } from './paths.ts';

export const isActive = ({ configured }: AnalysedHook): boolean => configured.state.is === 'active';

export const rewrites = perHook(
  (hook) =>
    hasTrait(hook.event, 'beforeEveryCall') &&
    answersOf(hook).some((answer) => effectsOf(answer, hook.event).includes('rewrite')),
);

/** Finds, among `hooks`, another that sees some of a hook's calls. It looks at a few for each tool, to stay linear. */
export function sameCallFinder(hooks: readonly AnalysedHook[]): (hook: AnalysedHook) => AnalysedHook | undefined {
  const byTool = new Map<string, AnalysedHook[]>();
  for (const hook of hooks)
    for (const tool of matchedToolsOf(hook).tools) byTool.set(tool, [...(byTool.get(tool) ?? []).slice(0, 4), hook]);
  const mayShareCall = ({ handler: one }: AnalysedHook, { handler: other }: AnalysedHook): boolean =>
    !one.if || !other.if || one.if === other.if;
  return (hook) =>
    matchedToolsOf(hook)
      .tools.flatMap((tool) => byTool.get(tool) ?? [])
      .find((other) => other !== hook && mayShareCall(hook, other));
}

export const whereIs = (hook: AnalysedHook): string => {
  const { source, path } = hook.configured;
  return `${shortName(hook, source.file)}:${source.locate(path).line}`;
};

/** Settings with several handlers for Bash calls. */
export function withBashHandlers(...commands: string[]): Record<string, unknown> {
  const hooks = commands.map((command) => ({ type: 'command', command, timeout: 10 }));
  return { '.claude/settings.json': { hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } } };
}

export const appending = (option: string): string =>
  `jq '{hookSpecificOutput: {hookEventName: "PreToolUse", updatedInput: (.tool_input | .command += " ${option}")}}'`;
