import { STOP_BLOCK_CAP } from '../../../src/claude/contract/limits.ts';
import { bash } from '../live/trigger.ts';
import { script, type Trial } from '../trial.ts';
import { BLOCK, frontmatter, handler, hooks, type Json, on, trial } from './parts.ts';

const TWO_CALLS = [bash('touch one'), bash('touch two')];

function onceInSkill(name: string, group: Json, ran: string[]): Trial {
  const skill = frontmatter('careful', hooks('PostToolUse', { ...group, hooks: [handler('a', { once: true })] }));
  const files = { '.claude/skills/careful/SKILL.md': skill, 'a.sh': script('a', '') };
  return {
    ...trial(name, 'PostToolUse', files, { skill: 'careful' }),
    session: { steps: TWO_CALLS, expected: { ran } },
  };
}

/** Facts of the contract that span several events. */
export const SESSION_TRIALS: Trial[] = [
  {
    ...on('session: a Stop hook that always blocks is overruled at the cap', 'Stop', BLOCK),
    session: { steps: [], expected: { verdict: 'none', ran: Array(STOP_BLOCK_CAP + 1).fill('a') } },
  },
  {
    ...on('session: once does nothing in a settings file', 'PostToolUse', '', { handler: { once: true } }),
    session: { steps: TWO_CALLS, expected: { ran: ['a', 'a'] } },
  },
  onceInSkill('session: once holds in a skill', { matcher: 'Bash' }, ['a']),
  onceInSkill('session: once does nothing in a skill without a matcher', {}, ['a', 'a']),
  {
    ...on('session: PostToolUse misses a command that fails', 'PostToolUse', ''),
    session: { steps: [bash('exit 3')], expected: { ran: [] } },
  },
  {
    ...on('session: CLAUDE_ENV_FILE reaches Bash', 'SessionStart', 'echo export FLAG=MARK_env >> "$CLAUDE_ENV_FILE"'),
    session: { steps: [bash('printenv FLAG')], expected: { reads: ['MARK_env'] } },
  },
];
