import type { ConfiguredHandler } from '../../../claude/config/model.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { settingsWith } from '../../examples.ts';
import { handlerRule } from './support/config-rule.ts';
import { markdownWith } from './support/examples.ts';
import { placeIn } from './support/walk-config.ts';

function whyIgnored({ source, event, matcher = '' }: ConfiguredHandler): string | undefined {
  if (source.kind !== 'skill')
    return `Claude Code honours "once" only in a skill's frontmatter, so this handler runs every time. Remove it, or keep a marker in the hook.`;
  if (!EVENTS[event].ifRule || /^[\w-]+$/.test(matcher)) return undefined;
  return 'Claude Code honours "once" only under a matcher that is exactly one name, so this handler runs every time. Name one tool.';
}

const SKILL = markdownWith('PostToolUse', 'command: "true"', 'once: true').replace(
  '- hooks:',
  '- matcher: Bash\n      hooks:',
);

export const ignoredOnce = handlerRule({
  id: 'ignored-once',
  summary: "`once` has no effect outside a skill's frontmatter, or under a wide matcher.",
  explanation:
    "Claude Code honours `once` only in the frontmatter of a skill, and on a tool event only when the matcher is exactly the tool's name. Anywhere else the handler runs every time. Use `SessionStart` with the matcher `startup`, or let the hook keep a marker for each `session_id`.",
  bad: settingsWith('PostToolUse', { command: 'true', once: true }, 'Bash'),
  good: { '.claude/skills/deploy/SKILL.md': SKILL },
  proof: undefined,
  *judge(configured) {
    const message = configured.handler.once && whyIgnored(configured);
    if (message) yield { at: placeIn(configured, 'once', 'key'), message };
  },
});
