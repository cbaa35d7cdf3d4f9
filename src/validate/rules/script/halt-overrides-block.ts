import { answersOf, entryOf } from '../../../analysis/printed-output.ts';
import { knownText } from '../../../analysis/values.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { isToolEvent } from '../../../claude/contract/events.ts';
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
    const isAtStop = hasTrait(hook.event, 'beforeStop');
    if (!isAtStop && !isToolEvent(hook.event)) return;
    for (const { top, specific } of answersOf(hook)) {
      const entry = entryOf(top, 'continue');
      const blocks =
        entryOf(top, 'decision')?.texts.includes('block') ||
        entryOf(specific?.entries, 'permissionDecision')?.texts.includes('deny');
      if (!entry?.texts.includes('false') || !blocks) continue;
      const reason = entryOf(top, 'reason') ?? entryOf(specific?.entries, 'permissionDecisionReason');
      const advises = reason?.values.some((value) => /\b(instead|use|try|fix|first|run)\b/i.test(knownText(value)));
      if (hasTrait(hook.event, 'decidesToolCall') && !advises) continue;
      // On a tool call, a stopReason shows that the end of the turn is meant.
      if (!isAtStop && entryOf(top, 'stopReason')) continue;
      yield {
        at: entry.at,
        message: '"continue": false ends the turn, so Claude never acts on the block beside it. Leave "continue" out.',
      };
    }
  },
});
