import {
  hasWrongEventName,
  intendsRefusal,
  isRefusingField,
  permissionAnswer,
} from '../../../analysis/answer-effects.ts';
import { type AnswerField, answersOf, type PrintedAnswer } from '../../../analysis/printed-output.ts';
import { accepts } from '../../../claude/contract/decisions.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { PERMISSION_ANSWER, SPECIFIC_OUTPUT, TOP_LEVEL_OUTPUT } from '../../../claude/contract/output.ts';
import type { EventName } from '../../../claude/contract/payloads.ts';
import { closest } from '../../../support/closest.ts';
import { howToInform, howToRefuse } from './support/advice.ts';
import { renamed } from './support/answer-edits.ts';
import { answering, DENYING_GUARD } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';
import { severityIfDropped } from './support/severity.ts';

/** The keys that the event reads at no level. Those at the wrong level have their own rule. */
function unknownIn(answer: PrintedAnswer, event: EventName): AnswerField[] {
  const known = [...Object.keys(TOP_LEVEL_OUTPUT), ...(EVENTS[event].outputKeys ?? []), 'hookEventName'];
  const inner = hasWrongEventName(answer, event) ? [] : (answer.specific?.entries ?? []);
  const deepest = hasTrait(event, 'usesDecisionObject') ? permissionAnswer(answer) : [];
  return [
    ...[...answer.top, ...inner].filter(({ key }) => !known.includes(key) && !key.startsWith('async')),
    ...deepest.filter(({ key }) => !Object.hasOwn(PERMISSION_ANSWER, key)),
  ];
}

const saysNothing = ({ texts, values }: AnswerField): boolean =>
  texts.length === values.length && texts.every((text) => /^(continue|ok|success|pass(ed)?)$/.test(text));

/** A key that is meant to tell someone something or to decide, unlike a count or an id that the hook reports. */
const HAS_A_PURPOSE =
  /message|msg|text|warn|error|suggest|recommend|feedback|remind|note|hint|advice|reason|issue|violation|instruct|output|content|prompt|result|input|allow|approv|permi|deci|action|env|title/i;

const keyMeantBy = (key: string, event: EventName): string | undefined =>
  closest(key, [...Object.keys(TOP_LEVEL_OUTPUT), ...(EVENTS[event].outputKeys ?? [])]);

function advice(answer: PrintedAnswer, key: string, event: EventName): string {
  const meant = keyMeantBy(key, event);
  if (meant) return `Did you mean ${meant}?`;
  if (hasTrait(event, 'usesDecisionObject'))
    return 'Print "decision": {"behavior": "allow" or "deny"} in hookSpecificOutput.';
  if (intendsRefusal(answer)) return howToRefuse(event);
  return /^(updated|modified)_?(tool_?)?input|^tool_?input/i.test(key) && accepts(event, 'rewrite')
    ? 'To change the call, use updatedInput in hookSpecificOutput.'
    : howToInform(event);
}

export const unknownOutputKey = scriptRule({
  id: 'unknown-output-key',
  severity: 'error',
  summary: 'The JSON answer has a key that Claude Code does not read on this event.',
  explanation:
    'Invented keys such as `block`, `allow` or `message`, and the keys of other events, are dropped without a notice. It is an error when the key is the only way in which the hook refuses or informs, and a hint when the rest of the answer works or the keys only record what the hook did.',
  bad: answering({ block: true, message: 'No deploys.' }),
  good: DENYING_GUARD,
  unsafelyFixable: true,
  *judge(hook) {
    const { event } = hook;
    for (const answer of answersOf(hook)) {
      const unknown = unknownIn(answer, event);
      const first = unknown.find(isRefusingField) ?? unknown[0];
      if (!first) continue;
      const keys = unknown.map(({ key }) => key).join(', ');
      const where = Object.hasOwn(SPECIFIC_OUTPUT, first.key) ? `on ${event}` : 'in an answer: it reads no such key';
      const gravity = severityIfDropped(hook, answer);
      const isRewrite = /input/i.test(first.key) && gravity === 'info' && !intendsRefusal(answer);
      const message = `Claude Code ignores ${keys} ${where}. ${advice(answer, first.key, event)}`;
      const meant = keyMeantBy(first.key, event);
      const isOnlyRecord =
        !intendsRefusal(answer) &&
        unknown.every(
          ({ key }) => !HAS_A_PURPOSE.test(key) && !keyMeantBy(key, event) && !Object.hasOwn(SPECIFIC_OUTPUT, key),
        );
      const severity = isRewrite ? 'warning' : isOnlyRecord || unknown.every(saysNothing) ? 'info' : gravity;
      yield { at: first.at, message, severity, unsafeFix: meant ? renamed(first, meant) : undefined };
    }
  },
});
