import type { Case } from '../../cases/case-schema.ts';
import type { DecisionKind } from '../../claude/contract/decisions.ts';
import { reasonReader } from '../../claude/contract/event-traits.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { effectOf } from '../../engines/simulator/effect.ts';
import { merge } from '../../engines/simulator/merge.ts';
import { canStop } from '../can-stop.ts';

type Expectation = Case['expect'];

/** Who reads a decision's text at an event. */
export function readerOf(decision: DecisionKind, event: EventName): 'claude' | 'user' | 'nobody' {
  if (decision === 'approve') return 'nobody';
  if (decision === 'warn' || decision === 'halt' || decision === 'ask') return 'user';
  return decision === 'context' ? 'claude' : reasonReader(event);
}

/** What Claude Code makes of one answer. A halt may also block, and a block may also end the turn. */
export function consequence(event: EventName, answer: Parameters<typeof effectOf>[0]): Expectation {
  const { verdict, halted } = merge(event, [effectOf(answer)]);
  return { ...(verdict !== 'none' && { verdict }), ...(halted && { halted }) };
}

/** What a case sees when a hook gives this decision with this text. */
export function saying(decision: DecisionKind, event: EventName, text: string | string[]): Expectation {
  const stops = ['deny', 'block', 'blockOnce'].includes(decision) && canStop(event);
  const reader = readerOf(decision, event);
  return {
    ...consequence(event, {
      verdict: decision === 'ask' || decision === 'approve' ? decision : stops ? 'block' : 'none',
      context: decision === 'context' ? [text].flat() : [],
      halted: decision === 'halt',
    }),
    ...(reader === 'claude' && { claudeReads: text }),
    ...(reader === 'user' && { userSees: text }),
  };
}

/** The longest plain part of a text, for a case to expect: escaping and redaction cannot change it. */
export function fixedPart(message: string): string {
  const stretches = [...(message.match(/[\p{L}][\p{L} ,']*\p{L}/gu) ?? [])];
  return stretches
    .reduce((longest, each) => (each.length > longest.length ? each : longest), '')
    .slice(0, 60)
    .trim();
}
