import { randomUUID } from 'node:crypto';
import type { Fields } from './control.ts';
import type { Fate } from './drivers/driver.ts';
import { firstMisfit } from './payload-fit.ts';
import type { ToolCall } from './scripted-model.ts';

/** The harmless tool calls that Hookwright makes to set up a scenario, such as a `cd`. */
export class OwnCalls {
  readonly #calls = new Map<unknown, { call: ToolCall; fate: Fate }>();

  add(call: ToolCall, fate: Fate): ToolCall {
    const id = `toolu_${randomUUID()}`;
    this.#calls.set(id, { call, fate });
    return { ...call, id };
  }

  /** Undefined for any other call, and for one of these that something has rewritten. */
  fateOf(id: unknown, tool: unknown, input: Fields): Fate | undefined {
    const own = this.#calls.get(id);
    return own && own.call.tool === tool && firstMisfit(own.call.input, input) === undefined ? own.fate : undefined;
  }
}
