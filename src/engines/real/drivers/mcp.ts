import type { ServerResponse } from 'node:http';
import type { JsonObject } from '../../../support/json.ts';
import { mcpResult } from '../handler-mocks.ts';
import type { Route } from '../loopback.ts';
import { blockIf, type Driver, type EventPlan, runSetup } from './driver.ts';

const QUESTION = { message: 'Which one?', requestedSchema: { type: 'object', properties: {} } };
const event = (message: JsonObject): string => `data: ${JSON.stringify({ jsonrpc: '2.0', ...message })}\n\n`;

/** An MCP server over HTTP, whose one tool asks the user for input and returns the action that comes back. */
function askingServer(): Route {
  let call: { id: unknown; response: ServerResponse } | undefined;
  return (body, response, request) => {
    if (request.method !== 'POST') return void response.writeHead(405).end();
    const { id, method, params, result } = JSON.parse(body);
    if (method === undefined) {
      const content = [{ type: 'text', text: result?.action ?? 'error' }];
      call?.response.end(event({ id: call.id, result: { content } }));
    }
    if (method === undefined || id === undefined) return void response.writeHead(202).end();
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (method !== 'tools/call') return void response.end(event({ id, result: mcpResult(method, params, ['ask']) }));
    call = { id, response };
    response.write(event({ id: 'question', method: 'elicitation/create', params: QUESTION }));
  };
}

const asking = (action: unknown): EventPlan => ({
  server: askingServer(),
  userAnswer: { action, content: {} },
  trigger: (session) => runSetup(session, { tool: 'mcp__scenario__ask', input: {} }),
  firesLate: true,
});

/** Elicitation and ElicitationResult. */
export const Elicitation: Driver = ({ wanted: { action = 'accept' } }) => ({
  ...asking(action),
  verdict: ({ toolResults }) => blockIf(toolResults[0] === 'decline' && action !== 'decline'),
});

/** Answering an MCP question triggers Notification at once; a permission prompt would take 6 s. */
export const Notification: Driver = () => asking('accept');

/** @alias */
export const ElicitationResult = Elicitation;
