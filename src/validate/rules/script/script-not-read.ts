import { hooksIn } from '../../../analysis/analyse-handlers.ts';
import { LARGEST_SCRIPT } from '../../../analysis/script-files.ts';
import type { LintRule } from '../../rule.ts';
import { shellGuard, withCommand } from './support/examples.ts';

export const scriptNotRead: LintRule = {
  id: 'script-not-read',
  severity: 'info',
  summary: 'Hookwright could not read all of what a handler runs.',
  explanation: `It reads shell, Python, JavaScript, TypeScript and jq, in files of up to ${LARGEST_SCRIPT / 1024} KB. For anything else, silence from the other rules says nothing. Test the hook with \`hookwright try\`.`,
  bad: withCommand('& "$env:CLAUDE_PROJECT_DIR/guard.ps1"', { shell: 'powershell' }),
  good: shellGuard(),
  check: ({ configuration }) =>
    hooksIn(configuration).flatMap(({ facts: { unread }, at }) =>
      unread.slice(0, 1).map((why) => ({
        at,
        message: `This hook's code was not checked, because ${why}. Test it with hookwright try.`,
      })),
    ),
};
