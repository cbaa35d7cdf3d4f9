import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { Route } from './loopback.ts';

export const MODEL_PATH = '/v1/messages';

export interface ToolCall {
  tool: string;
  input: Readonly<Record<string, unknown>>;
  id?: string;
}

/** One reply of the model: a tool call or several, text that ends its turn, or an API error. */
export type ModelReply = ToolCall | { calls: ToolCall[] } | { text: string } | { status: number; message: string };

export interface ContentBlock {
  type: string;
  text?: string;
  tool_use_id?: string;
  content?: string | ContentBlock[];
  is_error?: boolean;
}

/** What Claude Code sends to the model. */
export interface ModelRequest {
  model: string;
  messages: { role: string; content: string | ContentBlock[] }[];
  stream?: boolean;
  system?: string | ContentBlock[];
  tools?: { name: string }[];
  output_config?: { format?: unknown };
}

export function textOf(content: ContentBlock['content']): string {
  if (typeof content !== 'object') return content ?? '';
  return content.map((block) => block.text ?? textOf(block.content)).join('\n');
}

/** All the text of a request's conversation. */
export function conversationOf(request: ModelRequest): string {
  return request.messages.map(({ content }) => textOf(content)).join('\n');
}

const usage = { input_tokens: 1, output_tokens: 1 };

function messageOf(content: ContentBlock[]): object {
  return { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model: 'scripted', content, usage };
}

function streamReply(response: ServerResponse, reply: ToolCall[] | string): void {
  const send = (type: string, data: object = {}): void => {
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  };
  const block = (index: number, content_block: object, delta: object): void => {
    send('content_block_start', { index, content_block });
    send('content_block_delta', { index, delta });
    send('content_block_stop', { index });
  };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send('message_start', { message: messageOf([]) });
  if (typeof reply === 'string') block(0, { type: 'text', text: '' }, { type: 'text_delta', text: reply });
  else {
    for (const [index, { tool, input, id = `toolu_${randomUUID()}` }] of reply.entries()) {
      const delta = { type: 'input_json_delta', partial_json: JSON.stringify(input) };
      block(index, { type: 'tool_use', id, name: tool, input: {} }, delta);
    }
  }
  send('message_delta', { delta: { stop_reason: typeof reply === 'string' ? 'end_turn' : 'tool_use' }, usage });
  send('message_stop');
  response.end();
}

/** A model that gives each request the step that `answer` chooses. */
export function scriptedModel(answer: (request: ModelRequest) => ModelReply | Promise<ModelReply>): Route {
  return async (body, response) => {
    const request: ModelRequest = JSON.parse(body);
    const step = await answer(request);
    if ('status' in step) {
      response.writeHead(step.status, { 'content-type': 'application/json', 'x-should-retry': 'false' });
      response.end(JSON.stringify({ type: 'error', error: { type: 'api_error', message: step.message } }));
    } else if ('text' in step && !request.stream) {
      const message = { ...messageOf([{ type: 'text', text: step.text }]), stop_reason: 'end_turn' };
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(message));
    } else if ('text' in step) streamReply(response, step.text);
    else streamReply(response, 'calls' in step ? step.calls : [step]);
  };
}
