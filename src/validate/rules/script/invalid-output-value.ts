import { REFUSING_VALUE, type TypeMismatch, typeMismatchesIn } from '../../../analysis/answer-effects.ts';
import { answersOf } from '../../../analysis/printed-output.ts';
import { literal, type Value } from '../../../analysis/values.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import type { EventName } from '../../../claude/contract/payloads.ts';
import type { Edit } from '../../rule.ts';
import { howToRefuse } from './support/advice.ts';
import { withWord } from './support/answer-edits.ts';
import { answering, DENIAL, DENYING_GUARD } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';
import { severityIfDropped } from './support/severity.ts';

const KINDS = { string: 'text', boolean: 'true or false', object: 'an object', list: 'a list', any: 'anything' };

const shown = (value: Value): string =>
  value.kind === 'constant'
    ? JSON.stringify(value.value)
    : value.kind === 'object' || value.kind === 'list'
      ? KINDS[value.kind]
      : 'text';

function advice({ entry, type }: TypeMismatch, value: Value, event: EventName): string {
  if (entry.key === 'decision' && hasTrait(event, 'usesDecisionObject'))
    return 'Print "decision": {"behavior": "allow" or "deny"} in hookSpecificOutput.';
  const wanted = `It must be ${typeof type === 'string' ? KINDS[type] : type.map((text) => `"${text}"`).join(' or ')}, or be left out.`;
  return entry.key === 'decision' && hasTrait(event, 'beforeEveryCall') && REFUSING_VALUE.test(literal(value) ?? '')
    ? `${wanted} ${howToRefuse(event)}`
    : wanted;
}

/** The allowed word in another letter case, or the one that refuses for a word that means to. */
function corrected({ entry, type }: TypeMismatch, value: Value): Edit[] | undefined {
  const written = literal(value)?.toLowerCase() ?? '';
  const words = typeof type === 'string' ? [] : type;
  const refusal = REFUSING_VALUE.test(written) ? words.find((word) => /^(deny|block)$/.test(word)) : undefined;
  const word = words.includes(written) ? written : /^ask/.test(written) ? undefined : refusal;
  return word ? withWord(entry, word) : undefined;
}

export const invalidOutputValue = scriptRule({
  id: 'invalid-output-value',
  severity: 'error',
  summary: 'A key of the JSON answer holds a value that Claude Code rejects.',
  explanation:
    '`permissionDecision` is `allow`, `deny`, `ask` or `defer`, and the top-level `decision` is `block` or `approve`. Any other word, another letter case, or `null` makes Claude Code reject the whole answer as a broken hook, and go on.',
  bad: answering({ hookSpecificOutput: { ...DENIAL, permissionDecision: 'block' } }),
  good: DENYING_GUARD,
  unsafelyFixable: true,
  *judge(hook) {
    for (const answer of answersOf(hook)) {
      for (const misfit of typeMismatchesIn(answer, hook.event)) {
        const { entry, wrong, always } = misfit;
        // Among several values, a null or a marker of the script's own may never be printed.
        const value = wrong.find((one) => REFUSING_VALUE.test(literal(one) ?? '')) ?? (always ? wrong[0] : undefined);
        if (!value) continue;
        const message = `${entry.key} cannot be ${shown(value)}, so Claude Code rejects the whole answer and goes on. ${advice(misfit, value, hook.event)}`;
        yield {
          at: entry.at,
          message,
          severity: always && severityIfDropped(hook, answer) === 'error' ? 'error' : 'warning',
          unsafeFix: corrected(misfit, value),
        };
      }
    }
  },
});
