import { failsClosed } from '../../runtime/node/hook.ts';
import { EVENTS } from '../claude/contract/events.ts';
import { listed } from '../support/listed.ts';
import { languageFor } from './languages/index.ts';
import type { LanguageName } from './languages/language.ts';
import { blocksOnFailure } from './registrations.ts';
import {
  actionWords,
  commandsOf,
  conditionWords,
  isScripted,
  type ResolvedRule,
  rulesOf,
  scriptEntries,
} from './rules.ts';
import type { Spec } from './schema.ts';
import { finderIn } from './views.ts';

/** A hook in words, for the plan and the next steps. */
export interface Description {
  /** One for each rule: at EVENT, when CONDITION, do ACTION. */
  sentences: string[];
  onFailure: string;
  /** The texts that Claude will read. What varies is in angle brackets, or shown by an example. */
  claudeReads: string[];
  fires: string;
  cost: string;
  asks: boolean;
  failsClosed: boolean;
}

function textForClaude(spec: Spec, { event, conditions, action }: ResolvedRule): string | undefined {
  const last = conditions[finderIn({ conditions })];
  const match = last ? (last.definition.exampleMatch?.(last.argument) ?? `<${last.definition.finds}>`) : '';
  return action.definition.claudeReads?.(action.argument, { spec, event, match });
}

function sentenceFor(rule: ResolvedRule): string {
  const when = rule.conditions.length > 0 ? `when ${conditionWords(rule)}, ` : '';
  return `At ${rule.event}, ${when}${actionWords(rule)}${rule.action.name === 'deny' ? ' and tell Claude why' : ''}.`;
}

function onFailureWords(spec: Spec, rules: readonly ResolvedRule[], observe: boolean): string {
  if (observe) return 'Observes: it only logs what it would have done, and its own errors stop nothing.';
  if (rules.every(({ action }) => ['prompt', 'agent'].includes(action.definition.handler ?? '')))
    return 'Fails open: if the model gives no verdict in time, the action goes ahead.';
  if (rules.some(({ event }) => blocksOnFailure(spec, event)))
    return 'Fails closed: on its own error, a timeout or a malformed payload, the action is blocked.';
  if (spec.purpose === 'gate')
    return 'Fails open: on its own error the turn ends, with a note on stderr. It never blocks twice in a row.';
  return 'Fails open: on its own error it says so on stderr, and the action goes ahead.';
}

function costOf(spec: Spec, rules: readonly ResolvedRule[], language: LanguageName): string {
  const parts = [
    ...(rules.some(isScripted) ? [languageFor(spec, language).startCost] : []),
    ...(spec.launcher ? [`the start of ${spec.launcher[0]}`] : []),
    ...(rules.some((rule) => commandsOf(rule).length > 0) ? ['the time of its command'] : []),
    ...rules.flatMap(({ action }) => action.definition.cost ?? []),
  ];
  return listed([...new Set(parts)], 'and');
}

export function describeHook(
  spec: Spec,
  { language, observe = false }: { language: LanguageName; observe?: boolean },
): Description {
  const rules = rulesOf(spec);
  const moments = [...scriptEntries(spec), ...rules.filter((rule) => !isScripted(rule))].map(
    ({ event, matcher }) => `${EVENTS[event].moment}${matcher ? ` (${matcher.replaceAll('|', ', ')})` : ''}`,
  );
  return {
    sentences: rules.map(sentenceFor),
    onFailure: onFailureWords(spec, rules, observe),
    claudeReads: observe ? [] : [...new Set(rules.flatMap((rule) => textForClaude(spec, rule) ?? []))],
    fires: moments.join('; '),
    cost: costOf(spec, rules, language),
    asks: rules.some(({ action }) => action.name === 'ask'),
    failsClosed: !observe && failsClosed(spec) && rules.some(isScripted),
  };
}
