// A check on the analysis itself. Code that spells out a way to refuse, which no followed run gives, may get there in
// a way that was missed. What is said of such a hook is then likely, not certain.

import { type AnalysedHook, perHook, wordsOf } from './analyse-handlers.ts';
import { allEntries, answersAmong, discardedBy, stderrOf, stdoutOf } from './printed-output.ts';
import type { FileSpan } from './source-positions.ts';
import { knownText } from './values.ts';

const TWO_AS_A_VALUE = /(\b(exit|return|else)[ (]|[^=!<>]=|[:?]) *2(?![\w.>])/;
const ANSWER_WORDS = /\b(hookSpecificOutput|hookEventName)\b|(?<=["'])(deny|block)(?=\\?["'])/g;

/** The hook's command line and scripts, without the lines that are only a comment. */
export const codeOf = perHook((hook): string =>
  [...wordsOf(hook), ...hook.facts.launches.flatMap(({ script }) => script ?? [])]
    .map(({ text }) => text.replace(/^[ \t]*(#|\/\/|\* ).*/gm, ''))
    .join('\n'),
);

/** The `exit 2` statements to which no run was followed. */
export const unreachedExits = perHook(({ facts }) => {
  const keyOf = ({ at }: { at: FileSpan }): string => `${at.in.file} ${at.offset}`;
  const reached = new Set(facts.exits.map(keyOf));
  return facts.writtenRefusals.filter((written) => written.how === 'exit' && !reached.has(keyOf(written)));
});

function printedWords(hook: AnalysedHook): string {
  const outputs = [...stdoutOf(hook), ...stderrOf(hook), ...discardedBy(hook)];
  const entries = answersAmong(outputs).flatMap(allEntries);
  return [
    ...entries.flatMap(({ key, texts }) => [key, ...texts]),
    ...outputs.map(({ print }) => knownText(print.value)),
  ].join(' ');
}

export const hasUnreachedRefusal = perHook((hook): boolean => {
  const [code, printed] = [codeOf(hook), printedWords(hook)];
  return (
    unreachedExits(hook).length > 0 ||
    (TWO_AS_A_VALUE.test(code) && !hook.facts.exits.some((exit) => exit.code === 2)) ||
    (code.match(ANSWER_WORDS) ?? []).some((word) => !printed.includes(word))
  );
});
