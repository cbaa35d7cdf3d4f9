import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isFile } from '../../../config/files.ts';
import { EVENTS } from '../../../contract/events.ts';
import { CONTEXT_CAP, CONTEXT_PREVIEW } from '../../../contract/limits.ts';
import type { Hook } from '../../script/analyse.ts';
import { answersOf, entryOf, type Output, stdoutOf } from '../../script/answers.ts';
import { literal, wording } from '../../script/values.ts';
import { anchored, withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const notes = (repeats: number): Record<string, unknown> => ({
  ...withCommand(`cat ${anchored('notes.md')}`, {}, 'SessionStart'),
  'notes.md': 'Keep functions short.\n'.repeat(repeats),
});

function sizeOf({ configuration }: Hook, { is, print }: Output): number {
  if (print.command?.name !== 'cat' || print.command.args.length === 0)
    return is === 'text' ? wording(print.value).length : 0;
  const files = print.command.args.map((arg) => resolve(configuration.site.projectDir, literal(arg) ?? ''));
  return files.filter(isFile).reduce((sum, file) => sum + statSync(file).size, 0);
}

export const contextTooLong = scriptRule({
  id: 'context-too-long',
  severity: 'warning',
  summary: `A hook gives Claude more than ${CONTEXT_CAP} characters.`,
  explanation: `Claude then gets only the first ${CONTEXT_PREVIEW}, and the path of a file with the rest. Shorten the text. The rule sees fixed text and the files that \`cat\` prints; \`hookwright try\` measures the rest.`,
  bad: notes(500),
  good: notes(2),
  *judge(hook) {
    const plain = EVENTS[hook.event].plainStdout === 'context' ? stdoutOf(hook) : [];
    const inAnswers = answersOf(hook).flatMap(({ print, specific }) =>
      (entryOf(specific?.entries, 'additionalContext')?.texts ?? []).map(({ length }) => ({
        at: print.at,
        size: length,
      })),
    );
    for (const { at, size } of [
      ...plain.map((output) => ({ at: output.print.at, size: sizeOf(hook, output) })),
      ...inAnswers,
    ]) {
      if (size > CONTEXT_CAP)
        yield {
          at,
          message: `This prints about ${size} characters. Past ${CONTEXT_CAP}, Claude reads only a preview of the first ${CONTEXT_PREVIEW}. Shorten it.`,
        };
    }
  },
});
