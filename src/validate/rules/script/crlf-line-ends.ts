import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ScriptFile } from '../../../analysis/facts.ts';
import { isFile } from '../../../claude/config/files.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { onItsFailure } from './support/on-failure.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

/** Hookwright's Bash runtime reads its own files and its script again, without the carriage returns. */
function isRepaired({ file, text }: ScriptFile): boolean {
  const isRuntime = text.startsWith("# Hookwright's runtime");
  const isStartedByRuntime = /^(#.*\r?\n)*source \S+ "\$0"\)\/lib\/common\.sh"/.test(text);
  const common = join(dirname(file), isRuntime ? '' : 'lib', 'common.sh');
  return (isRuntime || isStartedByRuntime) && isFile(common) && readFileSync(common).includes('hook_line_end=');
}

export const crlfLineEnds = scriptRule({
  id: 'crlf-line-ends',
  severity: 'error',
  summary: 'A script has Windows line ends, which its `#!` line or its shell cannot take.',
  explanation:
    'The carriage return becomes part of the last word of each line, so the interpreter is not found, or the shell misreads the script. Save it with LF line ends, and add `*.sh text eol=lf` to `.gitattributes`. Python and JavaScript are fine when the command names their interpreter.',
  bad: shellGuard(shellScript().replaceAll('\n', '\r\n')),
  fixable: true,
  *judge(hook) {
    if (process.platform === 'win32') return;
    for (const { script, how, language } of firstOfEach(hook.facts.launches, ({ file }) => file)) {
      const offset = script?.text.indexOf('\r\n') ?? -1;
      if (!script || offset < 0) continue;
      const { text, shebang } = script;
      const isFromStart = offset < text.indexOf('\n');
      // `env -S` takes the carriage return for white space.
      const cannotStart = how === 'direct' && shebang && isFromStart && !shebang[1]?.startsWith('-S');
      if (!cannotStart && (isRepaired(script) || (language !== 'sh' && language !== 'bash'))) continue;
      const result = cannotStart
        ? `its interpreter is not found, and Claude Code ${onItsFailure(hook)}`
        : 'the shell misreads its lines';
      const fix = { in: script, offset: 0, length: text.length, replacement: text.replaceAll('\r\n', '\n') };
      const message = `This script has CRLF line ends, so ${result}. Save it with LF line ends.`;
      yield {
        at: { in: script, offset, length: 0 },
        message,
        severity: cannotStart ? 'error' : 'warning',
        fix: isFromStart ? fix : undefined,
      };
    }
  },
});
