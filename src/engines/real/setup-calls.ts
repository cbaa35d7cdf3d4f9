import { randomUUID } from 'node:crypto';
import type { JsonObject } from '../../support/json.ts';
import { firstMismatch } from './payload-match.ts';
import type { ToolCall } from './scripted-model.ts';

/** What to do with a setup call: run it, fake its success or failure, or send it to the permission prompt. */
export type CallHandling = 'run' | 'succeed' | 'fail' | 'ask';

/** The harmless tool calls that Hookwright makes to set up a scenario, such as a `cd`. */
export class SetupCalls {
  readonly #calls = new Map<unknown, { call: ToolCall; handling: CallHandling }>();

  add(call: ToolCall, handling: CallHandling): ToolCall {
    const id = `toolu_${randomUUID()}`;
    this.#calls.set(id, { call, handling });
    return { ...call, id };
  }

  /** Undefined for any other call, and for one of these that something has rewritten. */
  handlingOf(id: unknown, tool: unknown, input: JsonObject): CallHandling | undefined {
    const own = this.#calls.get(id);
    return own && own.call.tool === tool && firstMismatch(own.call.input, input) === undefined
      ? own.handling
      : undefined;
  }
}
