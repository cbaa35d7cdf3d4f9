// The actions that are one decision with a message.

import { renderContext } from '../../../runtime/node/context.ts';
import { accepts, type DecisionKind } from '../../claude/contract/decisions.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { EVENTS, isToolEvent } from '../../claude/contract/events.ts';
import { canStop } from '../can-stop.ts';
import type { Asker, ScriptAction } from '../definition.ts';
import { fixedPart, readerOf, saying } from '../derive/expectations.ts';
import { bracketed } from '../languages/python-literal.ts';
import { MATCH, messageParts } from '../placeholders.ts';
import { text } from '../value-schemas.ts';
import { finderIn, type RuleView } from '../views.ts';

type Message = ScriptAction<string>;
type Own = Pick<Message, 'about' | 'words' | 'similar'> & { question?: Omit<NonNullable<Message['question']>, 'ask'> };

function askMessage(kind: DecisionKind, { event, hasConditions, text }: Asker): Promise<string> {
  const isForUser = kind === 'ask' || kind === 'warn' || (kind === 'block' && hasTrait(event, 'hasPrompt'));
  const question = isForUser ? 'What should you read?' : 'What should Claude read? Give the facts, and what to do.';
  return text(question + (hasConditions ? ` ${MATCH} is what was found.` : ''));
}

function messageAction(kind: DecisionKind, { question, ...own }: Own): Message {
  // Claude Code repeats a blocked prompt on the screen, secret and all, unless it is told not to.
  const hidesPrompt = ({ event, conditions }: RuleView): boolean =>
    kind === 'block' && !isToolEvent(event) && conditions.some(({ definition }) => definition.hidesPrompt);
  return {
    ...own,
    schema: text,
    decision: kind,
    inProcess: true,
    question: question && { ...question, ask: (asker) => askMessage(kind, asker) },
    faults: (message, { event, conditions }, spec) => [
      messageParts(message, spec).names.includes('match') &&
        finderIn({ conditions }) < 0 &&
        `${MATCH} needs a condition to find it. Add one, or remove it.`,
      kind === 'block' &&
        accepts(event, 'blockOnce') &&
        spec.purpose !== 'gate' &&
        `block at ${event} can loop. Use blockOnce.`,
    ],
    claudeReads(message, { spec, event, match }) {
      // Where nobody can answer an ask, Claude reads its reason as the refusal.
      if (kind !== 'ask' && readerOf(kind, event) !== 'claude') return undefined;
      const whole = kind === 'context' ? renderContext(spec.name, [{ text: message }]) : message;
      const { texts, names } = messageParts(whole, spec);
      return String.raw({ raw: texts }, ...names.map((name) => (name === 'match' ? match : `<${name}>`)));
    },
    example(message, rule, spec) {
      const { texts, names } = messageParts(message, spec);
      const quoted = names.includes('match') && rule.conditions[finderIn(rule)]?.definition.stubOutput;
      return { expect: saying(kind, rule.event, quoted || fixedPart(texts.join('\n'))) };
    },
    node(text, { decision, message, rule }) {
      const code = `${decision(kind)}(${message(text)})`;
      return `return ${hidesPrompt(rule) ? `[${code}, ${decision('output')}({ suppressOriginalPrompt: true })]` : code};`;
    },
    python(text, { call, decision, message, rule }) {
      const code = call(decision(kind), message(text));
      if (!hidesPrompt(rule)) return `return ${code}`;
      return `return ${bracketed('[', [code, call('output', '{"suppressOriginalPrompt": True}')], ']')}`;
    },
    bash: (text, { decision, message, rule }) =>
      `${decision(kind)} ${message(text)}${hidesPrompt(rule) ? ` '{"suppressOriginalPrompt": true}'` : ''}`,
  };
}

export const deny: Message = messageAction('deny', {
  about: 'Refuse the call, with this reason for Claude.',
  words: () => 'deny it',
  similar: ['blockOnce', 'block'],
  question: { position: 10, label: 'Deny it, and tell Claude why', aim: 'prevent' },
});

export const ask: Message = messageAction('ask', {
  about: 'Ask the user, with this reason.',
  words: () => 'ask the user',
  similar: ['deny', 'blockOnce', 'block'],
  question: { position: 20, label: 'Ask me first', hint: 'for what is legitimate but destructive', aim: 'prevent' },
});

export const approve: Message = messageAction('approve', {
  about: 'Approve the call without asking.',
  words: () => 'approve it without asking',
});

export const block: Message = messageAction('block', {
  about: 'Block the event, with this reason. After a tool call, this only tells Claude.',
  words: (_, event) => (EVENTS[event].exit2.stops ? 'block it' : 'tell Claude'),
  similar: ['deny'],
  question: {
    position: 30,
    label: 'Block it, with a reason',
    aim: 'prevent',
    // At a stop event it makes Claude go on, and so can loop. After a call it stops nothing.
    isOffered: (event) => canStop(event) && !accepts(event, 'blockOnce'),
  },
});

export const blockOnce: Message = messageAction('blockOnce', {
  about: 'Make Claude go on once with this reason, and then let it stop.',
  words: () => 'make Claude go on, once',
  similar: ['block', 'deny'],
  question: { position: 40, label: 'Send Claude back, once', aim: 'prevent' },
});

export const context: Message = messageAction('context', {
  about: 'Give Claude this text.',
  words: () => 'add context',
  // At a stop event it makes Claude go on, and so can loop.
  question: { position: 50, label: 'Give Claude a text', aim: 'context', isOffered: (at) => !accepts(at, 'blockOnce') },
});

export const warn: Message = messageAction('warn', {
  about: 'Show the user this text.',
  words: () => 'warn the user',
  similar: ['notify'],
  question: { position: 60, label: 'Show me a message' },
});

export const halt: Message = messageAction('halt', {
  about: 'End the turn, and show the user this text.',
  words: () => 'end the turn',
  similar: ['block'],
});
