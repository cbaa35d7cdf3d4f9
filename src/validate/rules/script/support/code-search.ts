// For faults that lie in how something is written, whatever a run does with it.
import { type AnalysedHook, perHook, wordsOf } from '../../../../analysis/analyse-handlers.ts';
import { isVendored, RUNTIME_BELOW } from '../../../../analysis/script-files.ts';
import { type Code, codeInside, codeOfFile, type FileSpan } from '../../../../analysis/source-positions.ts';

const COMMENTS = /^[ \t]*(#(?!!)|\/\/|\/?\*+ ).*| (#|\/\/) [^"'\n]*$/gm;
const blanked = (text: string): string => text.replace(/./g, ' ');

/** The command line and the scripts, with spaces for comments, and without Hookwright's runtime. */
const ownCode = perHook((hook): (Code & { language?: string })[] => {
  const scripts = hook.facts.launches.flatMap(({ script, language }) => {
    if (!script || isVendored(script.file, script.text)) return [];
    const text = (script.text.split(RUNTIME_BELOW)[0] ?? '').replace(COMMENTS, blanked);
    return { ...codeOfFile(script), language, text: text.replace(/^[ \t]*""".*?"""/gms, blanked) };
  });
  return [...wordsOf(hook).map(({ at, text }) => codeInside(at, text)), ...scripts];
});

export interface CodeMatch {
  at: FileSpan;
  match: RegExpExecArray;
}

/** Every match in the hook's own code, or in its scripts of one language. */
export function allInCode(hook: AnalysedHook, pattern: RegExp, language?: string): CodeMatch[] {
  const everywhere = new RegExp(pattern, `${pattern.flags}g`);
  return ownCode(hook)
    .filter((code) => !language || code.language === language)
    .flatMap(({ text, place }) =>
      [...text.matchAll(everywhere)].map((match) => ({ at: place(match.index, match.index + match[0].length), match })),
    );
}

export const findInCode = (hook: AnalysedHook, pattern: RegExp, language?: string): CodeMatch | undefined =>
  allInCode(hook, pattern, language)[0];

export const mentions = (hook: AnalysedHook, pattern: RegExp): boolean =>
  ownCode(hook).some(({ text }) => pattern.test(text));

/** Whether all of the hook's own code is there to be searched, so that what it never mentions, it never does. */
export function isAllWritten({ facts }: AnalysedHook): boolean {
  const isOwn = facts.launches.every(
    ({ script, file }) =>
      /node_modules|venv|^\/(usr|bin)\//.test(file) ||
      (script && !isVendored(script.file, script.text) && !RUNTIME_BELOW.test(script.text)),
  );
  const runsUnknown = facts.ranUnknownCode && facts.commands.some(({ name }) => /^(source|eval|)$/.test(name));
  return isOwn && !runsUnknown && facts.unread.length === 0 && facts.packages.length === 0;
}
