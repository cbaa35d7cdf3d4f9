import type { Aim } from '../../advise/rank.ts';
import type { Wish } from '../../advise/routes/route.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { ACTION_NAMES, ACTIONS, type ActionName, worksAt } from '../../spec/actions.ts';
import type { SpecRule } from '../../spec/schema.ts';
import { askerFor } from './condition-questions.ts';
import type { Choice, Dialogue } from './dialogue.ts';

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
