import { effectsOf } from '../../../analysis/answer-effects.ts';
import { matchedToolsOf } from '../../../analysis/matched-tools.ts';
import { answersOf } from '../../../analysis/printed-output.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { parseRule } from '../../../claude/contract/if-rule.ts';
import { bashCall, SETTINGS_FILE } from '../../examples.ts';
import { echoed, withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const APPROVING = withCommand(
  echoed({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow' } }),
  { if: 'Bash(npm test *)' },
);

/** The words before a pattern's wildcard. */
const stemOf = (pattern: string = ''): string => pattern.replace(/[: ]?\*.*/s, '');

export const allowOverridden = scriptRule({
  id: 'allow-overridden',
  summary: 'A deny or ask rule covers every call that a hook approves.',
  explanation:
    "A hook's `allow` does not beat a permission rule, so the call is still denied or asked about. Narrow the rule, or drop the hook.",
  bad: { [SETTINGS_FILE]: { ...Object(APPROVING[SETTINGS_FILE]), permissions: { ask: ['Bash(npm *)'] } } },
  good: APPROVING,
  proof: { scenario: bashCall('npm test --help'), bad: { verdict: 'none' }, good: { verdict: 'approve' } },
  *judge(hook) {
    const approves =
      hasTrait(hook.event, 'beforeEveryCall') &&
      answersOf(hook).some((answer) => effectsOf(answer, hook.event).includes('approve'));
    const { tools, hasOthers } = matchedToolsOf(hook);
    if (!approves || hasOthers || tools.length !== 1) return;
    const own = parseRule(hook.handler.if ?? '').pattern;
    const winner = hook.configuration.permissionRules.find(({ behaviour, rule }) => {
      const { tool, pattern } = parseRule(rule);
      const coversOwn =
        own !== undefined &&
        (pattern === own || (/^[^*]+\*$/.test(pattern ?? '') && `${stemOf(own)} `.startsWith(`${stemOf(pattern)} `)));
      return behaviour !== 'allow' && tool === tools[0] && (pattern === undefined || coversOwn);
    });
    if (winner) {
      const message = `The ${winner.behaviour} rule ${winner.rule} covers every call that this hook approves, and a permission rule beats a hook's allow. Narrow the rule, or drop the hook.`;
      yield { at: hook.at, message };
    }
  },
});
