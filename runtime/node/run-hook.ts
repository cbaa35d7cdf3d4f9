import type { Payload } from '../../src/contract/payloads.ts';
import { type Answer, answerFor, SILENCE } from './answer.ts';
import { callRecord, loggable } from './call-record.ts';
import { appendRecord } from './data-files.ts';
import { decide } from './decide.ts';
import type { Hook } from './hook.ts';
import { placeAt } from './machine.ts';
import { parsePayload } from './payload.ts';
import { answerToFailure } from './posture.ts';
import { readStdin, writeAll } from './stdio.ts';

/** A program that sets this global gets the hook as a function, and can ask it many times in one process. */
const COLLECTOR = Symbol.for('hookwright.collect');

async function respond(hook: Hook, read: () => string, isObserving: boolean): Promise<Answer> {
  let payload: Payload | undefined;
  try {
    payload = parsePayload(read());
    const event = payload.hook_event_name;
    if (!hook.on[event]) return { ...SILENCE, stderr: `The ${hook.name} hook has nothing for ${event}.\n` };
    const place = placeAt(payload.cwd);
    const decisions = await decide(hook, payload, place);
    if (!isObserving) return answerFor(hook.name, payload, decisions);
    const [first] = decisions;
    if (first) {
      const reason = 'text' in first ? loggable(first.text) : undefined;
      appendRecord(place, `${hook.name}.observed.jsonl`, {
        event,
        decision: first.kind,
        reason,
        ...callRecord(payload),
      });
    }
    return SILENCE;
  } catch (error) {
    return answerToFailure(hook, error, payload);
  }
}

function finish({ exitCode, stdout, stderr }: Answer): never {
  try {
    writeAll(1, stdout);
    writeAll(2, stderr);
  } finally {
    process.exit(exitCode);
  }
}

/** Reads the payload from stdin, runs the hook's body for its event, answers the host and exits. */
export function runHook(definition: Hook): void {
  const collect = (globalThis as Record<symbol, unknown>)[COLLECTOR];
  if (typeof collect === 'function') {
    collect((text: string) => respond(definition, () => text, false));
    return;
  }
  const isObserving = process.argv.includes('--observe', 2);
  const hook: Hook = isObserving ? { ...definition, fail: 'open' } : definition;
  process.on('uncaughtException', (error) => finish(answerToFailure(hook, error)));
  // Otherwise a promise that never settles would end the process in silence, which means "no objection".
  process.on('beforeExit', () => finish(answerToFailure(hook, 'it ended without deciding')));
  // Deferred, so that the rest of the hook's file has run before its body does.
  Promise.resolve()
    .then(() => respond(hook, readStdin, isObserving))
    .then(finish);
}
