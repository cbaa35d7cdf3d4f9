import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { answersOf, entryOf, stdoutOf } from '../../../analysis/printed-output.ts';
import { literal, type Value } from '../../../analysis/values.ts';
import { isFile } from '../../../claude/config/files.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { CONTEXT_CAP, CONTEXT_PREVIEW } from '../../../claude/contract/limits.ts';
import { anchored, withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const notes = (repeats: number): Record<string, unknown> => ({
  ...withCommand(`cat ${anchored('notes.md')}`, {}, 'SessionStart'),
  'notes.md': 'Keep functions short.\n'.repeat(repeats),
});

/** The minimum length of a text. */
function sizeOf(hook: AnalysedHook, value: Value): number {
  const sum = (sizes: number[]): number => sizes.reduce((total, size) => total + size, 0);
  if (value.kind === 'text') return sum(value.pieces.map((piece) => sizeOf(hook, piece)));
  if (value.kind === 'either') return Math.max(...value.options.map((option) => sizeOf(hook, option.value)));
  const paths = value.kind === 'unknown' ? (value.textOf ?? []) : [];
  const files = paths.map((path) => resolve(hook.configuration.site.projectDir, path)).filter(isFile);
  return literal(value)?.length ?? sum(files.map((file) => statSync(file).size));
}

export const contextTooLong = scriptRule({
  id: 'context-too-long',
  summary: `A hook gives Claude more than ${CONTEXT_CAP} characters.`,
  explanation: `Claude then gets only the first ${CONTEXT_PREVIEW}, and the path of a file with the rest. Shorten the text. The rule sees fixed text and files that are printed whole; \`hookwright try\` measures the rest.`,
  bad: notes(500),
  good: notes(2),
  proof: undefined,
  *judge(hook) {
    const plain =
      EVENTS[hook.event].plainStdout === 'context' ? stdoutOf(hook).filter(({ is }) => is !== 'answer') : [];
    const inAnswers = answersOf(hook).flatMap(({ print, specific }) =>
      (entryOf(specific?.entries, 'additionalContext')?.values ?? []).map((value) => ({ at: print.at, value })),
    );
    for (const { at, value } of [...plain.map(({ print }) => print), ...inAnswers]) {
      const size = sizeOf(hook, value);
      const message = `This prints about ${size} characters. Past ${CONTEXT_CAP}, Claude reads only a preview of the first ${CONTEXT_PREVIEW}. Shorten it.`;
      if (size > CONTEXT_CAP) yield { at, message };
    }
  },
});
