import * as v from 'valibot';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import type { HandlerAction } from '../definition.ts';
import { text } from '../value-schemas.ts';

export const mcp: HandlerAction<{ server: string; tool: string; input?: Record<string, unknown> }> = {
  schema: v.strictObject({ server: text, tool: text, input: v.optional(v.record(v.string(), v.unknown())) }),
  about: 'Call an MCP tool: an mcp_tool handler.',
  words: ({ server, tool }) => `call the tool ${tool} of the MCP server ${server}`,
  // No MCP server is connected while a session starts or exits.
  worksAt: (event) => !hasTrait(event, 'mayLackMcp'),
  similar: ['run'],
  seconds: 10,
  cost: 'one MCP call',
  secretAdvice: "give it to the MCP server's own configuration",
  example: () => ({ expect: { received: '' } }),
  handler: 'mcp_tool',
  toHandler: (argument, common) => ({ type: 'mcp_tool', ...argument, ...common }),
};
