import * as v from 'valibot';
import { parseDocument } from '../../support/parse-document.ts';
import { defineRecipe } from '../recipe.ts';
import { ANY_EVENT, MATCHER } from '../shared.ts';

export const mcpCall = defineRecipe({
  name: 'mcp-call',
  group: 'Track',
  summary: 'Call a tool of a connected MCP server at an event.',
  notFor: 'The start or the end of a session, when no server is connected.',
  keywords: 'mcp server invoke memory linear jira notion integration',
  options: {
    server: { kind: 'text', about: "The server's name, as /mcp shows it.", required: 'memory' },
    tool: { kind: 'text', about: "The tool's name.", required: 'save_note' },
    input: { kind: 'text', about: 'Its arguments as JSON. ${tool_input.file_path} and the like are filled in.' },
    event: { ...ANY_EVENT, default: 'Stop' },
    matcher: MATCHER,
  },
  spec({ server, tool, input: text, event, matcher }) {
    const input = text && parseDocument('--set input', text, v.record(v.string(), v.unknown()));
    return { rules: [{ at: event, matcher, do: { mcp: { server, tool, ...(input && { input }) } } }] };
  },
});
