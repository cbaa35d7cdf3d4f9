import { type AnalysedHook, hooksIn } from '../../../analysis/analyse-handlers.ts';
import { stdoutOf } from '../../../analysis/printed-output.ts';
import { knownText, trimmed } from '../../../analysis/values.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { lineOf } from './support/checkers.ts';
import { isAllWritten, mentions } from './support/code-search.ts';
import { withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const MAKES_FOLDER = /worktree["', ]+add|workspace["', ]+add|mkdtemp|mktemp|\bclone\b|checkout|\bcp -\w*[rRa]|rsync/;

function mayPrintPath(hook: AnalysedHook): boolean {
  const printsPath = stdoutOf(hook).some(({ is, print: { command, value } }) => {
    if (trimmed(value).kind === 'json') return false;
    if (command)
      return (
        !/^(git|npm|pnpm|yarn|bun|uv|pip3?|curl|make|date)$/.test(command.name) || lineOf(command).includes('rev-parse')
      );
    // A sentence is no path, even with one in it.
    return is === 'unclear' || (is === 'text' && !/^\W*[A-Za-z]+[:\]]? +\S|^[A-Za-z]+[:.!]? /.test(knownText(value)));
  });
  return printsPath || !isAllWritten(hook) || (hook.facts.ranUnknownCode && mentions(hook, MAKES_FOLDER));
}

export const worktreeWithoutPath = scriptRule({
  id: 'worktree-without-path',
  summary: 'A `WorktreeCreate` hook prints no path, which breaks every worktree.',
  explanation:
    'A hook on this event replaces git: it must make the folder and print its path as its last line. One that only logs, or copies files, makes every worktree fail. Do such work on `SessionStart`, or on `PostToolUse` for `EnterWorktree`.',
  bad: withCommand('echo created >> "$CLAUDE_PROJECT_DIR/log"', {}, 'WorktreeCreate'),
  good: withCommand('mktemp -d', {}, 'WorktreeCreate'),
  proof: undefined,
  *judge(hook) {
    if (!hasTrait(hook.event, 'makesWorktree')) return;
    const { configuration } = hook;
    const isMade =
      configuration.handlers.some(
        ({ event, handler }) => hasTrait(event, 'makesWorktree') && handler.type !== 'command',
      ) || hooksIn(configuration).some((one) => hasTrait(one.event, 'makesWorktree') && mayPrintPath(one));
    if (!isMade)
      yield {
        at: hook.at,
        message:
          'A WorktreeCreate hook replaces git, and this one prints no path, so every worktree fails. Make the folder and print its path, or remove the hook from this event.',
      };
  },
});
