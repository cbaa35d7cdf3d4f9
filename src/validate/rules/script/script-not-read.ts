import { basename } from 'node:path';
import { type AnalysedHook, hooksIn } from '../../../analysis/analyse-handlers.ts';
import { LARGEST_SCRIPT } from '../../../analysis/script-files.ts';
import type { LintRule, Problem } from '../../rule.ts';
import { checkIn, lineOf } from './support/checkers.ts';
import { shellGuard, withCommand } from './support/examples.ts';

const TASK = /^((npm|pnpm|yarn|bun|go|cargo) (-\S+ )*run |python[\d.]* -m \S*hook|(make|just) )/;

function filesNotRead({ facts }: AnalysedHook, found: readonly Problem[]): string[] {
  const files = facts.launches
    // A missing script that is an error already needs no hint.
    .filter(({ exists, at }) => exists || !found.some((problem) => problem.at === at && problem.severity === 'error'))
    .filter(
      ({ script, file, configured, how }) =>
        configured && !script && how !== 'sourced' && !/\/s?bin\/[^/.]+$|\/\.bin\//.test(file),
    )
    .map(({ file, exists }) => `${basename(file)} ${exists ? 'is not a script that it can read' : 'is not here'}`);
  const tasks =
    facts.launches.length > 0
      ? []
      : facts.commands.filter((command) => TASK.test(lineOf(command)) && !checkIn(command));
  return [...files, ...tasks.map(({ name }) => `it is started through ${name}`)];
}

export const scriptNotRead: LintRule = {
  id: 'script-not-read',
  severity: 'info',
  summary: 'Hookwright could not read all of what a handler runs.',
  explanation: `It reads shell, Python, JavaScript, TypeScript and jq, in files of up to ${LARGEST_SCRIPT / 1024} KB. For anything else, silence from the other rules says nothing. Test the hook with \`hookwright try\`.`,
  bad: withCommand('& "$env:CLAUDE_PROJECT_DIR/guard.ps1"', { shell: 'powershell' }),
  good: shellGuard(),
  check: ({ configuration, found }) =>
    hooksIn(configuration).flatMap((hook) =>
      [...hook.facts.unread, ...filesNotRead(hook, found)].slice(0, 1).map((why) => ({
        at: hook.at,
        message: `This hook's code was not checked, because ${why}. Test it with hookwright try.`,
      })),
    ),
};
