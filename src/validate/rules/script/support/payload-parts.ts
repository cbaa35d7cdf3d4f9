// The parts of a payload that can hold any character, or be of any size.
import type { AnalysedHook } from '../../../../analysis/analyse-handlers.ts';
import { matchedToolsOf } from '../../../../analysis/matched-tools.ts';
import { fieldTag, optionsOf, type Tag, tagsOf, type Value } from '../../../../analysis/values.ts';
import { hasTrait } from '../../../../claude/contract/event-traits.ts';
import type { Scenario } from '../../../../claude/contract/scenario.ts';
import { settingsWith } from '../../../examples.ts';
import type { FileTree } from '../../../rule.ts';
import { anchored, lines, SHELL_BLOCK, SHELL_FILE } from './examples.ts';

export const FREE_TEXT =
  /^payload\.(?!tool_response\.(file_?[pP]ath|type|success)$)(tool_input\.(command|content|new_string|old_string|prompt|description)|tool_response|prompt|last_assistant_message|error)\b/;

/** Whether a value is the payload's JSON or a field of free text, exactly as it came. */
export const isFreeText = (value: Value): boolean =>
  optionsOf(value).some(({ value: one }) =>
    one.kind === 'json'
      ? one.of.kind === 'field' && /^(tool_input)?$/.test(one.of.path.join())
      : one.kind === 'field' && FREE_TEXT.test(fieldTag(one.path)),
  );

/** Whether it can hold a whole file, or all of a tool's result. */
export function mayBeLarge(hook: AnalysedHook, tag: Tag): boolean {
  if (/^payload\.(tool_input\.(content|new_string)|tool_response|prompt)\b/.test(tag)) return FREE_TEXT.test(tag);
  const { covers } = matchedToolsOf(hook);
  const holdsResult = tag === 'payload' && hasTrait(hook.event, 'afterToolCall');
  return holdsResult || (/^payload(\.tool_input)?$/.test(tag) && (covers('Write') || covers('Edit')));
}

/** The tags of a value, and of all that its objects hold. */
export function tagsWithin(value: Value, depth: number = 6): readonly Tag[] {
  if (depth === 0) return [];
  return optionsOf(value).flatMap(({ value: one }) => {
    if (one.kind === 'json') return tagsWithin(one.of, depth - 1);
    if (one.kind === 'text') return one.pieces.flatMap((piece) => tagsWithin(piece, depth - 1));
    if (one.kind !== 'object') return tagsOf(one);
    return [...one.entries.values()].flatMap(({ cell }) => cell.flatMap((each) => tagsWithin(each.value, depth - 1)));
  });
}

/** A guard against "deploy" in a file's text, which ends with a test that opens an `if`. */
export const contentGuard = (matcher: string, ...start: string[]): FileTree => ({
  ...settingsWith('PreToolUse', { command: anchored(SHELL_FILE) }, matcher),
  [SHELL_FILE]: lines('#!/bin/bash', ...start, ...SHELL_BLOCK.map((line) => `  ${line}`), 'fi'),
});

export const LARGE_WRITE: Scenario = {
  event: 'PreToolUse',
  fields: {
    tool_name: 'Write',
    tool_input: { file_path: 'notes.txt', content: `deploy\n${'Some more text.\n'.repeat(40_000)}` },
  },
};
