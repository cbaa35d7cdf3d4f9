import { basename } from 'node:path';
import { isOtherLanguage } from '../../../analysis/shell/follow-command.ts';
import { anchored, SHELL_FILE, shellGuard, withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

export const wrongInterpreter = scriptRule({
  id: 'wrong-interpreter',
  severity: 'error',
  summary: 'A script is handed to the interpreter of another language.',
  explanation:
    'An interpreter ignores the `#!` line of the file that it is given, and fails on the syntax. Name the interpreter that the script is written for, or run the script directly.',
  bad: { ...shellGuard(), ...withCommand(`node ${anchored(SHELL_FILE)}`) },
  *judge({ facts }) {
    for (const { at, file, how, script, language, interpreter } of facts.launches) {
      if (how !== 'interpreted' || !script || !isOtherLanguage(script, language)) continue;
      const message = `${basename(file)} is not written for ${interpreter}, which fails on it whatever the call is. Name its own interpreter.`;
      yield { at, message, severity: script.shebang ? 'error' : 'warning' };
    }
  },
});
