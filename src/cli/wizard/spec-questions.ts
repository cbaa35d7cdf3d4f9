// Builds a custom hook from questions, where no recipe fits.

import type { Aim } from '../../advise/rank.ts';
import { asSentence, nameFor, type Wish } from '../../advise/routes/route.ts';
import { accepts } from '../../claude/contract/decisions.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { EVENTS, isToolEvent } from '../../claude/contract/events.ts';
import { parseMatcher } from '../../claude/contract/matcher.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { ACTION_NAMES, ACTIONS, type ActionName, worksAt } from '../../spec/actions.ts';
import { canStop } from '../../spec/can-stop.ts';
import { CONDITION_NAMES, CONDITIONS, type ConditionName, type Conditions } from '../../spec/conditions.ts';
import type { Asker } from '../../spec/definition.ts';
import type { Purpose, Spec, SpecRule } from '../../spec/schema.ts';
import type { Conversation, Settled } from './conversation.ts';
import type { Choice, Dialogue } from './dialogue.ts';
import { askAim, askMoments, type Established } from './opening-questions.ts';
import { reviewEach } from './review.ts';

/** A comma inside braces belongs to a glob. */
const itemsOf = (text: string): string[] =>
  text
    .split(/,(?![^{}]*\})/)
    .map((item) => item.trim())
    .filter(Boolean);

/** What a condition's or an action's own question asks with. */
function askerFor(dialogue: Dialogue, wish: Wish, event: EventName, hasConditions: boolean): Asker {
  return {
    event,
    hasConditions,
    request: { ...wish.mentions, sentence: asSentence(wish.description) },
    text: (message, example, check) => dialogue.text({ message, initial: '', example, required: true, check }),
    async list(what, initial, example) {
      const message = `Which ${what}? Put commas between them.`;
      return itemsOf(await dialogue.text({ message, initial: initial.join(', '), example, required: true }));
    },
    choose: (message, values, initial) =>
      dialogue.choose({ message, choices: values.map((value) => ({ value, label: value })), initial }),
  };
}

async function askConditions(dialogue: Dialogue, wish: Wish, event: EventName): Promise<Partial<Conditions>> {
  const offered = CONDITION_NAMES.flatMap((value) => {
    const { question, worksAt = () => true } = CONDITIONS[value];
    return question && worksAt(event) && question.isOffered?.(event, true) !== false ? { value, ...question } : [];
  }).sort((a, b) => a.position - b.position);
  const { commands, paths } = wish.mentions;
  const likely = paths.length > 0 ? 'writes' : commands.length > 0 && 'runs';
  const names = await dialogue.chooseSome({
    message: 'On what trigger? All that you pick must hold; none means always.',
    choices: offered.map(({ value, label, hint }) => ({ value, label, hint })),
    initial: offered.map(({ value }) => value).filter((name) => name === likely),
  });
  const when: Record<string, unknown> = {};
  for (const name of names) {
    const { question } = CONDITIONS[name];
    if (names.length > 1) dialogue.say(`${question?.label}:`);
    when[name] = await question?.ask(askerFor(dialogue, wish, event, true));
  }
  return when;
}

/** The first of these that is offered is preselected. */
const LIKELY: Readonly<Record<Aim, readonly ActionName[]>> = {
  prevent: ['deny', 'blockOnce', 'block'],
  recover: ['blockOnce', 'run'],
  context: ['context'],
  track: ['log'],
};

function choicesAt(event: EventName, hasConditions: boolean): Choice<ActionName>[] {
  return ACTION_NAMES.flatMap((value) => {
    const { question } = ACTIONS[value];
    return question && worksAt(value, event) && question.isOffered?.(event, hasConditions) !== false
      ? { value, ...question }
      : [];
  })
    .sort((a, b) => a.position - b.position)
    .map(({ value, label, hint }) => ({ value, label, hint }));
}

async function askAction(
  dialogue: Dialogue,
  wish: Wish,
  event: EventName,
  aim: Aim,
  hasConditions: boolean,
): Promise<SpecRule['do']> {
  const choices = choicesAt(event, hasConditions);
  const initial =
    LIKELY[aim].find((name) => choices.some(({ value }) => value === name)) ?? choices[0]?.value ?? 'scaffold';
  const name = await dialogue.choose({ message: 'What should it do then?', choices, initial });
  return { [name]: await ACTIONS[name].question?.ask(askerFor(dialogue, wish, event, hasConditions)) };
}

async function askMatcher(dialogue: Dialogue, event: EventName): Promise<string | undefined> {
  const { field, values } = EVENTS[event].matcher ?? {};
  if (!field) return undefined;
  if (values) {
    const choices = values.map((value) => ({ value, label: value }));
    const chosen = await dialogue.chooseSome({
      message: 'Only for some of these? None means all.',
      choices,
      initial: [],
    });
    return chosen.join('|') || undefined;
  }
  const required = hasTrait(event, 'watchesFiles');
  const matcher = await dialogue.text({
    message: required
      ? 'Which files does it watch?'
      : `Only for which ${isToolEvent(event) ? 'tools' : field}? Empty means all.`,
    initial: '',
    example: required ? '.envrc' : isToolEvent(event) ? 'Bash|Edit, or mcp__github__.*' : undefined,
    required,
    check: (text) =>
      parseMatcher(text, event).kind === 'invalid' ? 'That is neither names nor a regular expression.' : undefined,
  });
  return matcher || undefined;
}

function purposeOf({ at, do: action }: SpecRule, aim: Aim): Purpose {
  const own = ACTIONS[Object.keys(action)[0] as ActionName].question?.aim;
  const effect = own === 'any' ? aim : own;
  if (effect === 'prevent' && canStop(at)) return accepts(at, 'blockOnce') ? 'gate' : 'enforce';
  if (effect === 'context') return 'context';
  return aim === 'track' || effect === 'track' ? 'track' : 'assist';
}

export async function askSpec(dialogue: Dialogue, wish: Wish, at: EventName, aim: Aim): Promise<Spec> {
  const when = await askConditions(dialogue, wish, at);
  const facts = (Object.keys(when) as ConditionName[]).map((name) => CONDITIONS[name]);
  const matcher = facts.some(({ tools }) => tools) && isToolEvent(at) ? undefined : await askMatcher(dialogue, at);
  const rule: SpecRule = {
    at,
    matcher,
    ...(facts.length > 0 && { when }),
    do: await askAction(dialogue, wish, at, aim, facts.length > 0),
  };
  const purpose = purposeOf(rule, aim);
  const allow =
    purpose === 'enforce' && facts.some(({ findUnlessAllowed }) => findUnlessAllowed)
      ? itemsOf(await dialogue.text({ message: 'What must it never stop? Empty means no exceptions.', initial: '' }))
      : [];
  return {
    name: nameFor(wish.description, 'custom'),
    description: asSentence(wish.description),
    purpose,
    // Nothing waits for slow tracking, but what runs in the background dies with the session.
    ...(purpose === 'track' && rule.do.run && !hasTrait(at, 'endsSession') && { async: true }),
    // The few seconds that a guard gets would fail a check of the user's own.
    ...(purpose === 'enforce' && when.fails && { timeout: 120 }),
    ...(allow.length > 0 && { allow }),
    rules: [rule],
  };
}

/** One hook for each moment, since one hook does one job. */
export async function settleSpec(conversation: Conversation, wish: Wish, hints: Established): Promise<Settled> {
  const { dialogue } = conversation;
  const events =
    hints.wasAsked && hints.events.length > 0 ? hints.events : await askMoments(dialogue, hints.events, true);
  const aim = hints.aim ?? (await askAim(dialogue));
  return reviewEach(conversation, wish.description, events, async (event) => {
    if (events.length > 1) dialogue.say(`At ${event}:`);
    return { request: { spec: await askSpec(dialogue, wish, event, aim) }, wanted: [] };
  });
}
