import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { takesBlockDecision } from '../../../analysis/answer-effects.ts';
import { canShareRun } from '../../../analysis/control-flow.ts';
import type { Fact } from '../../../analysis/facts.ts';
import { answersOf, entryOf } from '../../../analysis/printed-output.ts';
import * as intent from '../../../analysis/refusal-intent.ts';
import { knownText } from '../../../analysis/values.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { EVENTS, isToolEvent } from '../../../claude/contract/events.ts';
import { bashCall } from '../../examples.ts';
import type { Problem } from '../../rule.ts';
import { howToRefuse } from './support/advice.ts';
import { answering, shellGuard } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const exitsTwo = ({ facts }: AnalysedHook): Fact[] =>
  facts.endings.flatMap(({ code, exit }) => (code === 2 && exit && !intent.isOnErrorPath(exit) ? [exit] : []));

const REQUEST = /^(tool\.\w+|payload\.(tool_name|tool_input\.(command|file_path)))$/;
const FOLLOW_UP =
  /\b(run|now|next|then|remember|remind\w*|check|update[ds]?|verify|review|ensure|make sure|please|also|changed|modified|edited|added|consider)\b/i;

/** After a tool has run, a refusal is feedback. It is a guard when it judges the request alone, and claims to stop it. */
function* tooLate(hook: AnalysedHook): Iterable<Problem> {
  for (const refusal of intent.refusalsOf(hook)) {
    const tags = refusal.when.flatMap(({ from }) => from);
    const reasons = answersOf(hook)
      .filter(({ print }) => print === refusal)
      .flatMap(({ top }) => entryOf(top, 'reason')?.values ?? []);
    const words = [intent.textPrintedBefore(hook, refusal), ...reasons.map((reason) => knownText(reason))].join(' ');
    const judgesResult =
      tags.some((tag) => /^(payload\.(tool_response|error)|file$)/.test(tag)) ||
      intent.causeOf(refusal)?.sense === 'failure';
    const isAware = /\b(revert|undo|already|just (ran|wrote|edited)|restore|roll ?back)/i.test(words);
    const seesOnlyRequest = intent.causeOf(refusal)?.sense === 'match' && tags.every((tag) => REQUEST.test(tag));
    const isGuard =
      intent.soundsLikeRefusal(words) ||
      /\bdangerous|destructive/i.test(words) ||
      (seesOnlyRequest && !FOLLOW_UP.test(words));
    if (judgesResult || isAware || !isGuard) continue;
    const message = `${hook.event} fires after the tool has run, so this cannot block or undo anything: Claude only reads the message. Move the guard to PreToolUse.`;
    yield { at: refusal.at, message, severity: 'warning' };
  }
}

function* ignored(hook: AnalysedHook): Iterable<Problem> {
  const { event } = hook;
  for (const exit of EVENTS[event].exit2.stops || hook.handler.asyncRewake ? [] : exitsTwo(hook)) {
    const isRefusal = intent.soundsLikeRefusal(intent.textPrintedBefore(hook, exit));
    // Where the user reads stderr, exit 2 is a way to show a message.
    const isMessage = EVENTS[event].exit2.reader === 'user' && !isRefusal;
    if (isMessage || intent.refusalsOf(hook).some((refusal) => canShareRun(refusal, exit))) continue;
    const isFatal = intent.neverRefuses(hook) && hasTrait(event, 'usesDecisionObject');
    yield {
      at: exit.at,
      message: `Exit 2 blocks nothing on ${event}, and Claude Code goes on. ${howToRefuse(event)}`,
      severity: isFatal ? 'error' : 'warning',
    };
  }
  for (const { top, print } of takesBlockDecision(event) ? [] : answersOf(hook)) {
    const decision = entryOf(top, 'decision');
    if (
      !decision?.texts.includes('block') ||
      intent.isOnErrorPath(print) ||
      intent.refusalsOf(hook).some((refusal) => refusal === print || canShareRun(refusal, print))
    )
      continue;
    const message = `Claude Code ignores "decision": "block" on ${event}. ${howToRefuse(event)}`;
    yield { at: decision.at, message, severity: intent.neverRefuses(hook) ? 'error' : 'warning' };
  }
}

export const eventCannotBlock = scriptRule({
  id: 'event-cannot-block',
  severity: 'error',
  summary: 'A hook refuses in a way that its event does not heed.',
  explanation:
    'Exit 2 has no effect on `PermissionRequest`, which takes a JSON decision. `PostToolUse` fires after the tool has run, and events such as `SessionStart` and `Notification` cannot stop anything. A guard belongs on `PreToolUse` or `UserPromptSubmit`. Feedback about a result on `PostToolUse` is left alone.',
  bad: shellGuard(undefined, {}, 'PermissionRequest'),
  good: answering(
    {
      hookSpecificOutput: {
        hookEventName: 'PermissionRequest',
        decision: { behavior: 'deny', message: 'No deploys.' },
      },
    },
    'PermissionRequest',
  ),
  proof: {
    scenario: bashCall('touch deploy', 'PermissionRequest'),
    bad: { verdict: 'none' },
    good: { verdict: 'block' },
  },
  judge: (hook) => (hasTrait(hook.event, 'afterToolCall') && isToolEvent(hook.event) ? tooLate(hook) : ignored(hook)),
});
