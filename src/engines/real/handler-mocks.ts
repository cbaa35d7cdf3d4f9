import type { Replies } from '../../claude/contract/scenario.ts';
import type { JsonObject } from '../../support/json.ts';
import type { Route } from './loopback.ts';
import type { Delivery } from './observe/observation.ts';
import type { RunConfig } from './run-config.ts';
import { type ModelReply, type ModelRequest, textOf } from './scripted-model.ts';
import type { SetupCalls } from './setup-calls.ts';

export const HTTP_PATH = '/http/';

interface McpTool {
  server: string;
  tool: string;
}

/** What an MCP server with these tools answers to anything but a call. */
export function mcpResult(method: unknown, params: unknown, tools: readonly string[]): JsonObject {
  if (method === 'tools/list')
    return { tools: [...new Set(tools)].map((name) => ({ name, inputSchema: { type: 'object' } })) };
  if (method !== 'initialize') return {};
  const serverInfo = { name: 'mock', version: '1' };
  return { protocolVersion: Object(params).protocolVersion, capabilities: { tools: {} }, serverInfo };
}

/** Mocks what http, mcp_tool, prompt and agent handlers call, and answers with the scenario's replies. */
export class HandlerMocks {
  readonly deliveries: Delivery[] = [];
  readonly #replies: Replies;
  readonly #tools: McpTool[];

  constructor({ scenario, handlers, wanted }: RunConfig) {
    this.#replies = scenario.replies ?? {};
    this.#tools = handlers.flatMap(({ handler }) => (handler.type === 'mcp_tool' ? [handler] : []));
    const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(String(wanted.tool_name)) ?? [];
    if (server && tool) this.#tools.push({ server, tool });
  }

  get mcpServers(): string[] {
    return [...new Set(this.#tools.map(({ server }) => server))];
  }

  readonly http: Route = (received, response, request) => {
    const { status = 200, body = '' } = this.#replies.http ?? {};
    this.deliveries.push({ to: String(request.url), received });
    response.writeHead(status, { 'content-type': 'application/json' }).end(body);
  };

  mcp(server: unknown, { id = 0, method, params }: JsonObject): JsonObject {
    const tools = this.#tools.filter((tool) => tool.server === server).map(({ tool }) => tool);
    const result = method === 'tools/call' ? this.#call(server, Object(params)) : mcpResult(method, params, tools);
    return { jsonrpc: '2.0', id, result };
  }

  #call(server: unknown, params: JsonObject): JsonObject {
    const { text = '', isError = false } = this.#replies.mcp ?? {};
    this.deliveries.push({ to: `${server}/${params.name}`, received: JSON.stringify(params.arguments) });
    return { content: [{ type: 'text', text }], isError };
  }

  /** The scripted verdict, if the request is a prompt or agent handler's. */
  model(request: ModelRequest, setupCalls: SetupCalls): ModelReply | undefined {
    const isAgent = request.tools?.some(({ name }) => name === 'StructuredOutput');
    if (!isAgent && !JSON.stringify(request.output_config?.format ?? '').includes('"ok"')) return undefined;
    const verdict = { reason: '', ...(this.#replies.model ?? { ok: true }) };
    const received = textOf(request.messages.findLast(({ role }) => role === 'user')?.content);
    this.deliveries.push({ to: isAgent ? 'agent' : 'prompt', received });
    return isAgent
      ? setupCalls.add({ tool: 'StructuredOutput', input: verdict }, 'run')
      : { text: JSON.stringify(verdict) };
  }
}
