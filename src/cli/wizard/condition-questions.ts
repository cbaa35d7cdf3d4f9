import type { Aim } from '../../advise/rank.ts';
import { asSentence, type Wish } from '../../advise/routes/route.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { ACTION_NAMES, ACTIONS, type ActionName, worksAt } from '../../spec/actions.ts';
import { CONDITION_NAMES, CONDITIONS, type Conditions } from '../../spec/conditions.ts';
import type { Asker } from '../../spec/definition.ts';
import type { SpecRule } from '../../spec/schema.ts';
import type { Choice, Dialogue } from './dialogue.ts';

/** A comma inside braces belongs to a glob. */
export const itemsOf = (text: string): string[] =>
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

export async function askConditions(dialogue: Dialogue, wish: Wish, event: EventName): Promise<Partial<Conditions>> {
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

export async function askAction(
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
