import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { matchedToolsOf } from '../../../analysis/matched-tools.ts';
import { answersOf, entryOf } from '../../../analysis/printed-output.ts';
import type { Value } from '../../../analysis/values.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { bashCall } from '../../examples.ts';
import type { FileTree } from '../../rule.ts';
import { allInCode, mentions } from './support/code-search.ts';
import { withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const masking = (value: string): FileTree =>
  withCommand(
    `jq '{hookSpecificOutput: {hookEventName: "PostToolUse", updatedToolOutput: ${value}}}'`,
    {},
    'PostToolUse',
  );

const KEEPS_SHAPE =
  /argjson|\b(stdout|content)["']?\]? *(:|\|?=(?!=))|[{,] *(stdout|content) *[,}]|\bwalk\(|map_values|with_entries|\.items\(\)|Object\.(entries|keys)| in \w+\)/;

function hasWrongShape(hook: AnalysedHook, value: Value): boolean {
  if (value.kind === 'object') {
    const isBash = matchedToolsOf(hook).tools.join() === 'Bash';
    return isBash && !value.open && !['stdout', 'stderr', 'interrupted'].every((key) => value.entries.has(key));
  }
  if (value.kind === 'field') return value.path.join('.') === 'tool_response.stdout';
  if (value.kind !== 'unknown') return value.kind !== 'function' && value.kind !== 'external';
  // It is worked out from the text, and nothing puts it back into an object.
  const isFromText =
    hook.facts.fields.some(({ path }) => /^tool_response\.(stdout|file)/.test(path.join('.'))) ||
    mentions(hook, /\bre\.sub\(|\.replace(All)?\(|\bsed\b/);
  return isFromText && !mentions(hook, KEEPS_SHAPE) && allInCode(hook, /json\.loads?\(|JSON\.parse\(/).length < 2;
}

export const toolOutputShape = scriptRule({
  id: 'tool-output-shape',
  summary: "`updatedToolOutput` lacks the shape of the tool's result.",
  explanation:
    'For a built-in tool it must be an object like `tool_response`. Claude Code ignores anything else, so Claude reads the original, with whatever the hook meant to hide.',
  bad: masking('"hidden"'),
  good: masking('(.tool_response + {stdout: "hidden"})'),
  proof: {
    scenario: bashCall('echo deploy', 'PostToolUse'),
    bad: { claudeReads: [] },
    good: { claudeReads: ['hidden'] },
  },
  *judge(hook) {
    const { tools, hasOthers } = matchedToolsOf(hook);
    if (!hasTrait(hook.event, 'hasToolResult') || tools.length === 0 || (hasOthers && mentions(hook, /mcp/i))) return;
    for (const { specific } of answersOf(hook)) {
      const [entry, forMcp] = ['updatedToolOutput', 'updatedMCPToolOutput'].map((key) =>
        entryOf(specific?.entries, key),
      );
      if (forMcp && !entry)
        yield {
          at: forMcp.at,
          message: 'Claude Code ignores updatedMCPToolOutput for its own tools. Use updatedToolOutput.',
        };
      if (entry?.values.every((value) => hasWrongShape(hook, value)))
        yield {
          at: entry.at,
          message:
            "This lacks the shape of the tool's result, so Claude Code ignores it and Claude reads the original. Copy tool_response, and change the field that you need.",
        };
    }
  },
});
