import { DATA_FOLDER } from '../../../runtime/node/data-files.ts';
import type { Case } from '../../cases/case-schema.ts';
import { EVENTS } from '../../claude/contract/events.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { effectOf as hostEffect } from '../../engines/simulator/effect.ts';
import { merge } from '../../engines/simulator/merge.ts';
import { refusalEndsTurn } from '../../engines/simulator/stand-ins.ts';
import type { MessageAction } from '../actions.ts';
import { canStop } from '../check.ts';
import { handlerWithoutScript } from '../registrations.ts';
import { MATCH, type ResolvedRule } from '../rules.ts';
import type { Spec } from '../schema.ts';
import { programToStub, stubFor } from './examples.ts';
import { CHECK_FAILURE, PRINTED, type Situation } from './situation.ts';

type Expectation = Case['expect'];

/** What a case needs in order to see an action, and what it then sees. */
export interface ActionExample {
  given?: Situation;
  expect: Expectation;
}

const NOTES = 'Next: finish the login form';

/** Who reads a message action's text at an event. */
export function readerOf(action: MessageAction, event: EventName): 'claude' | 'user' | 'nobody' {
  if (action === 'approve') return 'nobody';
  if (action === 'warn' || action === 'halt' || action === 'ask') return 'user';
  return action === 'context' || event === 'PermissionRequest' ? 'claude' : EVENTS[event].exit2.reader;
}

/** What the host makes of one answer. A halt may also block, and a block may also end the turn. */
function consequence(event: EventName, answer: Parameters<typeof hostEffect>[0]): Expectation {
  const { verdict, halted } = merge(event, [hostEffect(answer)]);
  return { ...(verdict !== 'none' && { verdict }), ...(halted && { halted }) };
}

function saying(action: MessageAction, event: EventName, text: string | string[]): Expectation {
  const stops = ['deny', 'block', 'blockOnce'].includes(action) && canStop(event);
  const reader = readerOf(action, event);
  return {
    ...consequence(event, {
      verdict: action === 'ask' || action === 'approve' ? action : stops ? 'block' : 'none',
      context: action === 'context' ? [text].flat() : [],
      halted: action === 'halt',
    }),
    ...(reader === 'claude' && { claudeReads: text }),
    ...(reader === 'user' && { userSees: text }),
  };
}

/** The longest stretch of a message that neither a match, escaping nor redaction changes. */
function fixedPart(message: string): string {
  const stretches = message.split(MATCH).flatMap((part) => part.match(/[\p{L}][\p{L} ,']*\p{L}/gu) ?? []);
  return stretches
    .reduce((longest, each) => (each.length > longest.length ? each : longest), '')
    .slice(0, 60)
    .trim();
}

function messageEffect(action: MessageAction, message: string, { event, conditions }: ResolvedRule): ActionExample {
  const last = conditions.at(-1)?.name;
  const quoted = message.includes(MATCH) && (last === 'fails' ? CHECK_FAILURE : last === 'prints' && PRINTED);
  return { expect: saying(action, event, quoted || fixedPart(message)) };
}

function scaffoldEffect(spec: Spec, purpose: string, event: EventName): ActionExample {
  const stops = (spec.purpose === 'enforce' || spec.purpose === 'gate') && canStop(event);
  return {
    given: { todo: `Write the body (${purpose}), make this a case that it must act on, and remove this line.` },
    expect: stops ? consequence(event, { verdict: 'block' }) : {},
  };
}

/** For a hook that keeps no notes, and so can only restore what the transcript held. */
function withRequestInTranscript(before: { event: EventName }[]): Situation {
  return {
    files: { 'transcript.jsonl': `${JSON.stringify({ type: 'user', message: { content: NOTES } })}\n` },
    before: before.map((step) => ({ ...step, payload: { transcript_path: '{project}/transcript.jsonl' } })),
  };
}

export function effectOf(spec: Spec, step: ResolvedRule): ActionExample {
  const { event } = step;
  const { name, argument } = step.action;
  const logged = { files: { [`${DATA_FOLDER}/${spec.name}.jsonl`]: `"event":"${event}"` } };
  const notes = spec.rules.flatMap((rule) => rule.do.saveContext?.files ?? []).slice(0, 1);
  const files = Object.fromEntries(notes.map((file) => [file, NOTES]));
  switch (name) {
    case 'useRunner':
      return {
        given: { bash: `${argument.programs[0]} -q` },
        expect: { updatedInput: { command: `${argument.runner} ${argument.programs[0]} -q` } },
      };
    case 'run':
      return { given: stubFor(argument), expect: { ran: { [programToStub(argument)]: true } } };
    case 'gitContext':
      return {
        given: { git: true, changes: { 'changed.txt': 'new' } },
        expect: saying('context', event, ['Branch: main', 'changed.txt']),
      };
    case 'setEnv': {
      const { variables = {}, path = [] } = argument;
      const folders = Object.fromEntries(path.map((folder) => [`${folder}/program`, '']));
      return {
        given: { files: folders },
        expect: {
          envFile: [...Object.keys(variables), ...(path.length > 0 ? ['PATH'] : [])].map((key) => `export ${key}=`),
        },
      };
    }
    case 'saveContext':
      return { given: { files }, expect: { silent: true } };
    case 'restoreContext': {
      const before = spec.rules.filter((rule) => rule.do.saveContext).map(({ at }) => ({ event: at }));
      const given = notes.length > 0 ? { files, before } : withRequestInTranscript(before);
      return { given, expect: saying('context', event, NOTES) };
    }
    case 'log':
    case 'summarise':
      return { expect: logged };
    case 'notify':
      return argument === 'desktop'
        ? { given: { stubs: { 'notify-send': {} } }, expect: { ran: { 'notify-send': true } } }
        : { expect: { stdout: 'terminalSequence' } };
    case 'scaffold':
      return scaffoldEffect(spec, argument, event);
    case 'prompt':
    case 'agent':
      return {
        given: { replies: { model: { ok: false, reason: 'Not good enough' } } },
        expect: {
          ...consequence(event, {
            verdict: canStop(event) ? 'block' : 'none',
            halted: refusalEndsTurn(handlerWithoutScript(spec, step), event),
          }),
          received: event,
        },
      };
    case 'http':
      return { expect: { received: event } };
    case 'mcp':
      return { expect: { received: '' } };
    default:
      return messageEffect(name, argument, step);
  }
}
