import type { Command } from '../../../analysis/facts.ts';
import { isToolEvent } from '../../../claude/contract/events.ts';
import type { FileTree } from '../../rule.ts';
import { lineOf } from './support/checkers.ts';
import { mentions } from './support/code-search.ts';
import { withCommand } from './support/examples.ts';
import { belongsToProject } from './support/paths.ts';
import { scriptRule } from './support/script-rule.ts';

const WITHOUT_HOOKS =
  /--(bare|safe-mode|setting-sources|version|help)\b|disableAllHooks|--settings (?!\{)| -[vh]\b|^claude (mcp|plugins?|config|update|doctor|auth|agents|install)\b/;
const ALWAYS_FIRES = /^(SessionStart|UserPromptSubmit|Stop|SessionEnd)$/;

function startsClaude(command: Command): boolean {
  const line = lineOf(command).replace(/^((nohup|setsid|env|timeout \S+|\w+=\S*|-u \S+) )+/, '');
  return /^claude( |$)/.test(line) && !WITHOUT_HOOKS.test(line);
}

const summing = (more: string): FileTree =>
  withCommand(`claude -p${more} "Sum up the day." >> "$CLAUDE_PROJECT_DIR/journal.md"`, {}, 'SessionEnd');

export const startsItself = scriptRule({
  id: 'starts-itself',
  summary: 'A hook starts `claude`, which fires the same hook again.',
  explanation:
    'The new session reads the same settings, and `stop_hook_active` is false there. Sessions then start each other without end. Set a variable for the child and exit early when it is set, or switch hooks off for the child.',
  bad: summing(''),
  good: withCommand(
    '[ -n "$IN_HOOK" ] || IN_HOOK=1 claude -p "Sum up the day." >> "$CLAUDE_PROJECT_DIR/journal.md"',
    {},
    'SessionEnd',
  ),
  proof: undefined,
  *judge(hook) {
    const { event, facts, configured } = hook;
    const command = facts.commands.find(startsClaude);
    const mayUseTools =
      command &&
      isToolEvent(event) &&
      /allowed-?Tools|skip-permissions|acceptEdits|bypassPermissions/i.test(lineOf(command));
    if (
      !command ||
      !(ALWAYS_FIRES.test(event) || mayUseTools) ||
      (configured.matcher && event.startsWith('Session') && !/startup|other|\*/.test(configured.matcher))
    )
      return;
    const tested = command.when.flatMap(({ from }) => from);
    const isMarked = tested.some(
      (tag) =>
        tag.startsWith('env.') &&
        (tag.includes('ENTRYPOINT') || mentions(hook, new RegExp(`\\b${tag.slice(4)}["']?\\]? *[=:][^-=]`))),
    );
    const isLocked = mentions(hook, /(?<!b)lock|CLAUDE_CONFIG_DIR|CLAUDE_CODE_SIMPLE|disableAllHooks/i);
    const keepsState = tested.includes('file') && mentions(hook, /\b(touch|mkdir)\b|mtime/);
    const isElsewhere =
      belongsToProject(hook) &&
      mentions(hook, /\bcd "?(\/tmp|\$\{?(TMPDIR|HOME)|~|\$\(mktemp)|cwd *[=:] *.{0,12}(te?mp|home)/i);
    // The child has another prompt, and another reason for its end.
    const isSelective =
      tested.some((tag) => /^payload\.(source|reason)/.test(tag)) ||
      command.when.some(
        ({ from, sense }) => sense === 'match' && /payload\.(prompt|tool_input\.command)/.test(from.join()),
      );
    if (isMarked || isLocked || isElsewhere) return;
    const message = `This starts a session that fires ${event} too, so the hook starts itself without end. Set a variable for the child, and exit early when it is set.`;
    yield { at: command.at, message, severity: keepsState || isSelective ? 'info' : 'warning' };
  },
});
