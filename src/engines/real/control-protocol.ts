import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import { type JsonObject, parseObject } from '../../support/json.ts';
import type { HostProcess } from './host-process.ts';
import type { StreamMessage } from './output-stream.ts';

export interface ControlRequest extends JsonObject {
  subtype: string;
}

/** The stream-json protocol over stdin and stdout, by which a program drives Claude Code. */
export interface Control {
  stream: StreamMessage[];
  readonly hasExited: boolean;
  /** Resolves with Claude Code's answer, which is empty if it has none, refuses, or has exited. */
  request(request: ControlRequest): Promise<JsonObject>;
  /** Sends a user's message, and resolves when its turn has ended. */
  say(text: string, extra?: JsonObject): Promise<void>;
  /** Resolves once `holds` is true after a line of output, or Claude Code has exited. */
  until(holds: () => boolean): Promise<void>;
}

export function connect(
  { child, exit }: HostProcess,
  answer: (request: ControlRequest) => Promise<JsonObject>,
): Control {
  const stream: StreamMessage[] = [];
  const waiting = new Set<() => void>();
  const ended = exit.catch(() => {}).then(() => {});
  const send = (message: JsonObject): void => void child.stdin.write(`${JSON.stringify(message)}\n`);
  const until = (holds: () => boolean): Promise<void> =>
    Promise.race([
      ended,
      new Promise<void>((done) => {
        const check = (): void => {
          if (holds() && waiting.delete(check)) done();
        };
        waiting.add(check);
        check();
      }),
    ]);

  createInterface({ input: child.stdout }).on('line', async (line) => {
    const message = parseObject(line) as StreamMessage | undefined;
    if (!message) return;
    stream.push(message);
    for (const check of waiting) check();
    if (message.type !== 'control_request') return;
    const response = await answer(message.request as ControlRequest);
    send({ type: 'control_response', response: { subtype: 'success', request_id: message.request_id, response } });
  });

  return {
    stream,
    get hasExited(): boolean {
      return child.exitCode !== null || child.signalCode !== null;
    },
    until,
    async request(request: ControlRequest): Promise<JsonObject> {
      const request_id = randomUUID();
      const reply = (): JsonObject | undefined =>
        stream.map(({ response }) => response as JsonObject).find((response) => response?.request_id === request_id);
      send({ type: 'control_request', request_id, request });
      await until(() => reply() !== undefined);
      return (reply()?.response ?? {}) as JsonObject;
    },
    say(text: string, extra?: JsonObject): Promise<void> {
      const from = stream.length;
      send({ type: 'user', message: { role: 'user', content: text }, parent_tool_use_id: null, ...extra });
      return until(() => stream.slice(from).some(({ type }) => type === 'result'));
    },
  };
}
