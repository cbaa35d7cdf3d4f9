import { settingsWith } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { markdownWith } from './support/examples.ts';
import { placeIn } from './support/sources.ts';

export const onceOutsideSkill: Rule = {
  id: 'once-outside-skill',
  severity: 'warning',
  summary: "`once` has no effect outside a skill's frontmatter.",
  explanation:
    'Claude Code honours `once` only in the frontmatter of a skill. Anywhere else the handler runs every time. Use `SessionStart` with the matcher `startup`, or let the hook keep a marker for each `session_id`.',
  bad: settingsWith('PostToolUse', { command: 'true', once: true }),
  good: { '.claude/skills/deploy/SKILL.md': markdownWith('PostToolUse', 'command: "true"', 'once: true') },
  check: ({ configuration }) =>
    configuration.handlers
      .filter(({ source, handler }) => handler.once && source.kind !== 'skill')
      .map((configured) => ({
        at: placeIn(configured, 'once', 'key'),
        message: `Claude Code honours "once" only in a skill's frontmatter, so this handler runs every time. Remove it, or keep a marker in the hook.`,
      })),
};
