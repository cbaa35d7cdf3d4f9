import type { Payload } from '../../src/claude/contract/payloads.ts';
import { answerForAgent, payloadsFrom } from './agents/translate.ts';
import { agentOf } from './agents.ts';
import { answerFor, type ProcessOutput, SILENCE } from './answer.ts';
import { callRecord, loggable } from './call-record.ts';
import { appendRecord } from './data-files.ts';
import { decide } from './decide.ts';
import type { Decision } from './decisions.ts';
import type { Hook } from './hook.ts';
import { answerToFailure } from './on-failure.ts';
import { checkPayload, parseJson } from './payload.ts';
import { placeAt } from './place-from-process.ts';
import { readStdin, writeAll } from './stdio.ts';
import { deliverable, divertOutput, setDiverting } from './stray-output.ts';

/** A program that sets this global gets the hook as a function, and can ask it many times in one process. */
const COLLECTOR = Symbol.for('hookwright.collect');

// On loading, since a script can print before it calls runHook.
if (!(COLLECTOR in globalThis)) divertOutput();

async function decisionsOn(hook: Hook, payload: Payload, isObserving: boolean): Promise<Decision[]> {
  const place = placeAt(payload.cwd);
  const decisions = await decide(hook, payload, place);
  if (!isObserving) return decisions;
  const [first] = decisions;
  if (first) {
    const reason = 'text' in first ? loggable(first.text) : undefined;
    appendRecord(place, `${hook.name}.observed.jsonl`, {
      event: payload.hook_event_name,
      decision: first.kind,
      reason,
      ...callRecord(payload),
    });
  }
  return [];
}

async function respond(hook: Hook, read: () => string, isObserving: boolean): Promise<ProcessOutput> {
  let payload: Payload | undefined;
  let translate = (answer: ProcessOutput): ProcessOutput => answer;
  try {
    const sent = parseJson(read());
    const agent = agentOf(sent);
    if (agent) translate = (answer) => answerForAgent(agent, Object(sent), answer);
    const payloads = (agent ? payloadsFrom(agent, Object(sent)) : [sent]).map(checkPayload);
    payload = payloads[0] as Payload;
    const event = payload.hook_event_name;
    if (!hook.on[event]) return { ...SILENCE, stderr: `The ${hook.name} hook has nothing for ${event}.\n` };
    const lists: Decision[][] = [];
    for (const each of payloads) lists.push(await decisionsOn(hook, each, isObserving));
    const isApproved = lists.every((list) => list.some(({ kind }) => kind === 'approve'));
    const decisions = lists.flat().filter(({ kind }) => isApproved || kind !== 'approve');
    return translate(answerFor(hook.name, payload, decisions));
  } catch (error) {
    return translate(answerToFailure(hook, error, payload));
  }
}

function finish({ exitCode, stdout, stderr }: ProcessOutput): never {
  setDiverting(false);
  try {
    writeAll(1, stdout);
    writeAll(2, stderr);
  } finally {
    process.exit(exitCode);
  }
}

/** Reads the payload from stdin, runs the hook's body for its event, answers Claude Code and exits. */
export function runHook(definition: Hook): void {
  const collect = (globalThis as Record<symbol, unknown>)[COLLECTOR];
  if (typeof collect === 'function') {
    collect((text: string) => respond(definition, () => text, false));
    return;
  }
  setDiverting(true);
  const isObserving = process.argv.includes('--observe', 2);
  const hook: Hook = isObserving ? { ...definition, fail: 'open' } : definition;
  process.on('uncaughtException', (error) => finish(answerToFailure(hook, error)));
  // Otherwise a promise that never settles would end the process in silence, which means "no objection".
  process.on('beforeExit', () => finish(answerToFailure(hook, 'it ended without deciding')));
  // Deferred, so that the rest of the hook's file has run before its body does.
  Promise.resolve()
    .then(() => respond(hook, readStdin, isObserving))
    .then((answer) => finish(deliverable(hook.name, answer)));
}
