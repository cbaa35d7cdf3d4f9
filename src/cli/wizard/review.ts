// Restates a hook, has it confirmed, and lets the user change its design.
import { HOOK_REASON } from '../../advise/routes/index.ts';
import { isToolEvent } from '../../claude/contract/events.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { planAdd } from '../../install/add.ts';
import { findOverlaps } from '../../install/find-overlaps.ts';
import { hooksIn } from '../../install/installed.ts';
import type { HookRequest, PreparedHook } from '../../install/request.ts';
import { describeHook } from '../../spec/describe.ts';
import { rulesOf, timeoutOf } from '../../spec/rules.ts';
import { listed } from '../../support/listed.ts';
import { catchUserError, UserError } from '../../support/user-error.ts';
import { askChange } from './change-questions.ts';
import { BACK, type Candidate, type Conversation, type Settled } from './conversation.ts';
import { beside } from './prompt-text.ts';

const IN_SUBAGENTS = 'It runs in them too. Their hard limits belong in their own tool lists.';

const nameOf = (request: HookRequest): string =>
  request.name ?? ('recipe' in request ? request.recipe : request.spec.name);

/** The hook as `add` would make it, or why `add` would refuse. */
function preview({ layout, candidates }: Conversation, request: HookRequest): PreparedHook | UserError {
  if (candidates.some(({ hook }) => hook?.name === nameOf(request)))
    return new UserError(`Another of these hooks is named ${nameOf(request)}.`);
  const build = (): PreparedHook | UserError => planAdd(layout, [request]).hooks[0] as PreparedHook;
  return catchUserError(build, (message) => new UserError(message));
}

/** Numbers the name if a different hook has it. */
function withFreeName(conversation: Conversation, request: HookRequest): HookRequest {
  const taken = [...hooksIn(conversation.layout), ...conversation.candidates.flatMap(({ hook }) => hook ?? [])].map(
    ({ name }) => name,
  );
  if (!taken.includes(nameOf(request)) || !(preview(conversation, request) instanceof UserError)) return request;
  let number = 2;
  while (taken.includes(`${nameOf(request)}-${number}`)) number++;
  return { ...request, name: `${nameOf(request)}-${number}` };
}

function restatement(request: HookRequest, { spec, options, language }: PreparedHook): string[] {
  const about = describeHook(spec, { language, observe: request.observe });
  const given = 'recipe' in request ? (request.options ?? {}) : {};
  const settings = (isGiven: boolean): string[] =>
    Object.entries(options)
      .filter(([key, values]) => key in given === isGiven && values.join('') !== '')
      .map(([key, values]) => `${key}: ${listed(values, 'and')}`);
  const rules = rulesOf(spec);
  const seconds = Math.max(...rules.map((rule) => timeoutOf(spec, rule.event, [rule])));
  return [
    ...beside('Does', about.sentences),
    ...beside('Options', settings(true)),
    ...beside('Defaults', settings(false)),
    ...beside('On failure', [about.onFailure]),
    ...beside('Cost', [`${about.cost}, ${spec.async ? 'in the background' : `for ${seconds} s at most`}`]),
    ...beside('Subagents', rules.some(({ event }) => isToolEvent(event)) ? [IN_SUBAGENTS] : []),
  ];
}

function restate(
  { dialogue, layout }: Conversation,
  request: HookRequest,
  hook: PreparedHook,
  wanted: readonly EventName[],
): void {
  const { name, rules } = hook.spec;
  if (!dialogue.isLive) return;
  dialogue.say(`The hook ${name}`, restatement(request, hook));
  const isThere = hooksIn(layout).some((each) => each.name === name);
  for (const note of isThere
    ? [`${name} is installed already, and does this.`]
    : [...hook.notes, ...findOverlaps(layout, [hook])])
    dialogue.warn(note);
  const missed = wanted.filter((event) => rules.every(({ at }) => at !== event));
  if (missed.length > 0) dialogue.warn(`${name} does not run at ${listed(missed)}. For that, choose another match.`);
}

/** `wanted` are the moments that the user named. */
async function review(
  conversation: Conversation,
  wish: string,
  first: HookRequest,
  wanted: readonly EventName[],
): Promise<Settled> {
  const { dialogue } = conversation;
  let request = withFreeName(conversation, first);
  for (;;) {
    const result = preview(conversation, request);
    const hook = result instanceof UserError ? undefined : result;
    if (hook) restate(conversation, request, hook, wanted);
    else if (dialogue.isLive) dialogue.warn((result as UserError).message);
    else throw result;
    const answer = await dialogue.choose({
      message: hook ? 'Is that right?' : 'That cannot be installed. What now?',
      choices: [
        ...(hook ? [{ value: 'yes', label: 'Yes' }] : []),
        { value: 'change', label: 'Change something…' },
        { value: 'back', label: 'Choose another match' },
      ],
      initial: hook ? 'yes' : 'change',
    });
    if (answer === 'back') return BACK;
    if (answer === 'yes') {
      const name = nameOf(request);
      return [{ wish, mechanism: 'hook', label: `Hook ${name}`, reason: HOOK_REASON, hook: { name, request } }];
    }
    request = await askChange(dialogue, request, hook);
  }
}

/** Asks for one hook at each moment, and reviews it. */
export async function reviewEach<Moment>(
  conversation: Conversation,
  wish: string,
  moments: readonly Moment[],
  ask: (moment: Moment) => Promise<{ request: HookRequest; wanted: readonly EventName[] }>,
): Promise<Settled> {
  const settled: Candidate[] = [];
  for (const moment of moments) {
    const { request, wanted } = await ask(moment);
    const candidates = [...conversation.candidates, ...settled];
    const reviewed = await review({ ...conversation, candidates }, wish, request, wanted);
    if (reviewed === BACK) return BACK;
    settled.push(...reviewed);
  }
  return settled;
}
