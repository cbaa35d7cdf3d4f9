import type { Language } from '../../../analysis/facts.ts';
import { NODE_SCRIPT, nodeGuard } from './support/examples.ts';
import { onItsFailure } from './support/on-failure.ts';
import { scriptRule } from './support/script-rule.ts';

const RESULTS: Partial<Record<Language, string>> = {
  bash: 'The shell fails there, whatever the call is',
  jq: 'jq fails, and the hook goes on without its result',
};

export const syntaxError = scriptRule({
  id: 'syntax-error',
  severity: 'error',
  summary: 'A command line or a script does not parse.',
  explanation:
    "Python and Node then exit 1, and Claude Code goes on without the hook. A shell exits 2, which blocks every call. It is an error for JavaScript, and a warning where Hookwright's parser is not the language's own.",
  bad: nodeGuard(NODE_SCRIPT.replace("'deploy'))", "'deploy')")),
  good: nodeGuard(),
  judge: (hook) =>
    hook.facts.syntaxErrors.map(({ at, problem, language, certain }) => {
      const result = RESULTS[language] ?? `The script exits 1, and Claude Code ${onItsFailure(hook)}`;
      return {
        at,
        message: `This is a syntax error: ${problem}. ${result}. Correct it.`,
        severity: certain ? 'error' : 'warning',
      };
    }),
});
