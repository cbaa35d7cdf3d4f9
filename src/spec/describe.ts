import { renderContext } from '../../runtime/node/context.ts';
import { dangerous } from '../../runtime/node/entries/shell.ts';
import { failsClosed } from '../../runtime/node/hook.ts';
import { EVENTS } from '../claude/contract/events.ts';
import { type ActionName, isMessageAction } from './actions.ts';
import { CONDITIONS, listed } from './conditions.ts';
import { readerOf } from './derive/action-examples.ts';
import { EXAMPLE_PLACE } from './derive/exempt.ts';
import { situationFor } from './derive/situation.ts';
import { languageFor } from './languages/index.ts';
import type { LanguageName } from './languages/language.ts';
import { blocksOnFailure } from './registrations.ts';
import { commandsOf, isScripted, MATCH, type ResolvedRule, rulesOf, scriptEntries } from './rules.ts';
import type { Spec } from './schema.ts';
import { actionWords, conditionWords } from './words.ts';

/** A hook in words, for the plan and the hand-off. */
export interface Description {
  /** One for each rule: at EVENT, when CONDITION, do ACTION, and who reads the result. */
  sentences: string[];
  posture: string;
  /** The texts that Claude will read. What varies is in angle brackets, or shown by an example. */
  claudeReads: string[];
  fires: string;
  cost: string;
  tryIt?: string;
  asks: boolean;
  failsClosed: boolean;
}

const FIXED_TEXTS: Partial<Record<ActionName, (hookName: string) => string>> = {
  gitContext: (name) =>
    renderContext(name, [
      {
        title: 'git',
        text: 'Branch: main\nUpstream: origin/main (1 ahead, 0 behind)\nChanged files: 1\n M src/app.ts',
      },
    ]),
  restoreContext: (name) =>
    renderContext(name, [
      { title: 'before compaction', text: 'Latest requests, oldest first:\n- …\n\nFiles edited in this session:\n- …' },
    ]),
  prompt: () => '<the reason that the model gives when it says no>',
  agent: () => '<the reason that the subagent gives when it says no>',
  scaffold: () => '<whatever your body says>',
};

function matchExample(step: ResolvedRule): string {
  const last = step.conditions.at(-1);
  if (last?.name !== 'dangerous') return last ? `<${CONDITIONS[last.name].finds}>` : '';
  const call = { tool_name: 'Bash', tool_input: { command: situationFor(step, true)?.bash } };
  return dangerous(call, EXAMPLE_PLACE, last.argument) ?? '';
}

function textForClaude(spec: Spec, step: ResolvedRule): string | undefined {
  const { name, argument } = step.action;
  if (!isMessageAction(name)) return FIXED_TEXTS[name]?.(spec.name);
  // Where nobody can answer an ask, Claude reads its reason as the refusal.
  if (name !== 'ask' && readerOf(name, step.event) !== 'claude') return undefined;
  const message = name === 'context' ? renderContext(spec.name, [{ text: String(argument) }]) : String(argument);
  return message.split(MATCH).join(matchExample(step));
}

function sentenceFor(spec: Spec, step: ResolvedRule): string {
  const when = step.conditions.length > 0 ? `when ${conditionWords(step)}, ` : '';
  const { name } = step.action;
  const reads =
    textForClaude(spec, step) === undefined ? 'nothing' : name === 'ask' ? 'why if it is refused' : 'the result';
  return `At ${step.event}, ${when}${actionWords(step)}, and Claude reads ${reads}.`;
}

function postureOf(spec: Spec, steps: readonly ResolvedRule[], observe: boolean): string {
  if (observe) return 'Observes: it only logs what it would have done, and its own errors stop nothing.';
  if (steps.every(({ action }) => action.name === 'prompt' || action.name === 'agent'))
    return 'Fails open: if the model gives no verdict in time, the action goes ahead.';
  if (steps.some(({ event }) => blocksOnFailure(spec, event)))
    return 'Fails closed: on its own error, a timeout or a malformed payload, the action is blocked.';
  if (spec.purpose === 'gate')
    return 'Fails open: on its own error the turn ends, with a note on stderr. It never blocks twice in a row.';
  return 'Fails open: on its own error it says so on stderr, and the action goes ahead.';
}

function costOf(spec: Spec, steps: readonly ResolvedRule[], language: LanguageName): string {
  const extra: Partial<Record<ActionName, string>> = {
    gitContext: 'one git status',
    prompt: 'one request to a model, which takes seconds and uses tokens',
    agent: 'a subagent, which can take minutes and many tokens',
    http: 'one HTTP request',
    mcp: 'one MCP call',
  };
  const parts = [
    ...(steps.some(isScripted) ? [languageFor(spec, language).startCost] : []),
    ...(spec.launcher ? [`the start of ${spec.launcher[0]}`] : []),
    ...(steps.some((step) => commandsOf(step).length > 0) ? ['the time of its command'] : []),
    ...steps.flatMap(({ action }) => extra[action.name] ?? []),
  ];
  return listed([...new Set(parts)], 'and');
}

export function describeHook(
  spec: Spec,
  { language, observe = false, inProcess }: { language: LanguageName; observe?: boolean; inProcess?: boolean },
): Description {
  const steps = rulesOf(spec);
  const moments = [...scriptEntries(spec), ...steps.filter((step) => !isScripted(step))].map(
    ({ event, matcher }) => `${EVENTS[event].moment}${matcher ? ` (${matcher.replaceAll('|', ', ')})` : ''}`,
  );
  return {
    sentences: steps.map((step) => sentenceFor(spec, step)),
    posture: inProcess
      ? postureOf(spec, steps, observe).replace(/on stderr/, 'in the transcript')
      : postureOf(spec, steps, observe),
    claudeReads: observe ? [] : [...new Set(steps.flatMap((step) => textForClaude(spec, step) ?? []))],
    fires: moments.join('; '),
    cost: inProcess
      ? 'no process: it runs inside Claude Code (a few milliseconds at most)'
      : costOf(spec, steps, language),
    tryIt: spec.tryIt,
    asks: steps.some(({ action }) => action.name === 'ask'),
    failsClosed: !observe && failsClosed(spec) && steps.some(isScripted),
  };
}
