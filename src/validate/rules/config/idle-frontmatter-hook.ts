import { mayMatch } from '../../../analysis/safe-matcher.ts';
import { placeOf } from '../../../analysis/source-positions.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { settingsWith } from '../../examples.ts';
import { configRule } from './support/config-rule.ts';
import { markdownWith } from './support/examples.ts';
import { groupsOf } from './support/walk-config.ts';

const COMMAND = 'echo "The tests run with npm test."';

export const idleFrontmatterHook = configRule({
  id: 'idle-frontmatter-hook',
  summary: 'A hook in frontmatter is not live when its event fires.',
  explanation:
    "A skill's hooks are live only from the moment that it is invoked, which is after `SessionStart` and `Setup`. The hooks of an agent that comes in a plugin are never loaded. Put such hooks in settings, or in the plugin's `hooks/hooks.json`.",
  bad: { '.claude/skills/deploy/SKILL.md': markdownWith('SessionStart', `command: ${COMMAND}`) },
  good: settingsWith('SessionStart', { command: COMMAND }),
  proof: undefined,
  *check({ configuration }) {
    for (const { source, path, event, matcher } of groupsOf(configuration)) {
      const isAtLaunch = hasTrait(event, 'startsSession')
        ? mayMatch(matcher, event, 'startup')
        : hasTrait(event, 'beforeFirstPrompt');
      if (source.kind === 'agent' && source.pluginRoot) {
        const message =
          "Claude Code ignores the hooks of a plugin's agent. Move them to the plugin's hooks/hooks.json.";
        yield { at: placeOf(source, ['hooks'], 'key'), message };
      } else if (source.kind === 'skill' && isAtLaunch) {
        const message = `A skill's hooks are live only once it is invoked, so this one misses ${event} at launch. Move it to settings.`;
        yield { at: placeOf(source, path.slice(0, -1), 'key'), message };
      }
    }
  },
});
