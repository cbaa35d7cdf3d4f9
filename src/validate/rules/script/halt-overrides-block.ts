import { answersOf, entryOf } from '../../../analysis/printed-output.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import type { FileTree } from '../../rule.ts';
import { echoed, withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const REASON = 'Run the tests first.';
const gate = (more: object): FileTree =>
  withCommand(
    `[ "$(jq .stop_hook_active)" = true ] || ${echoed({ decision: 'block', reason: REASON, ...more })}`,
    {},
    'Stop',
  );

export const haltOverridesBlock = scriptRule({
  id: 'halt-overrides-block',
  summary: '`"continue": false` stands beside a block that is meant to send Claude back to work.',
  explanation: '`"continue": false` wins: the turn ends, and Claude never acts on the reason. Leave it out.',
  bad: gate({ continue: false }),
  good: gate({}),
  proof: { scenario: { event: 'Stop', fields: {} }, bad: { halted: true }, good: { halted: false, verdict: 'block' } },
  *judge(hook) {
    if (!hasTrait(hook.event, 'beforeStop') && !hasTrait(hook.event, 'hasToolResult')) return;
    for (const { top } of answersOf(hook)) {
      const entry = entryOf(top, 'continue');
      if (!entry?.texts.includes('false') || !entryOf(top, 'decision')?.texts.includes('block')) continue;
      // After a tool call, a stopReason shows that the end of the turn is meant.
      if (hasTrait(hook.event, 'hasToolResult') && entryOf(top, 'stopReason')) continue;
      yield {
        at: entry.at,
        message: '"continue": false ends the turn, so Claude never acts on the block beside it. Leave "continue" out.',
      };
    }
  },
});
