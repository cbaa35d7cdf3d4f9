import type { Repository } from '../../repository/read-repository.ts';
import { UserError } from '../../support/user-error.ts';
import { defineRecipe } from '../recipe.ts';
import { MATCHER } from '../shared.ts';

/** Advice by the pattern of the failure. */
function usualAdvice({ runner, runtime }: Repository): Record<string, string> {
  const python = runtime === 'python' && runner;
  return {
    'EADDRINUSE|address already in use':
      'The port is taken, perhaps by a server that already runs. Use that one or another port, and end only processes that you started.',
    'index\\.lock.: File exists':
      'Another git process is at work. Wait and try again, and ask the user before removing the lock.',
    'externally-managed-environment':
      "This Python belongs to the system. Install into the project's virtual environment, without --break-system-packages.",
    ...(python && {
      ModuleNotFoundError: `This project's packages live in its own environment. Start the command with \`${python.runner}\`.`,
    }),
  };
}

export const failureAdvice = defineRecipe({
  name: 'failure-advice',
  group: 'Assist',
  summary: 'When a call fails in a known way, tell Claude the fix.',
  notFor: 'Advice that always applies, which belongs in CLAUDE.md.',
  keywords: `error fails failure crashes exception stack hint tip recover remedy workaround fix suggest remind explain
    known refused denied missing found port retry`,
  options: {
    pattern: {
      kind: 'text',
      about: 'A regular expression for the error, in any case. Default: a few common failures.',
    },
    advice: { kind: 'text', about: 'What Claude reads when it matches.' },
    matcher: { ...MATCHER, about: 'The tools whose failures count.', default: 'Bash|PowerShell' },
  },
  spec({ pattern, advice, matcher }, repository) {
    if (!pattern !== !advice)
      throw new UserError('failure-advice needs both --set pattern=… and --set advice=…, or neither.');
    const pairs = pattern && advice ? [[pattern, advice] as const] : Object.entries(usualAdvice(repository));
    return {
      purpose: 'context',
      tryIt: pattern ? undefined : 'Ask Claude to run `echo EADDRINUSE; false`.',
      rules: pairs.map(([failure, context]) => ({
        at: 'PostToolUseFailure',
        matcher,
        when: { matches: { field: 'error', pattern: failure, ignoreCase: true } },
        do: { context },
      })),
    };
  },
});
