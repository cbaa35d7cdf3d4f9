// An MCP server with two tools: `reply` returns the text that it was started with, and `ask` asks the user.
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [reply = '{}', startedFile = ''] = process.argv.slice(2);
const { text = '', isError = false } = JSON.parse(reply);
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
let asking;

function answer({ id, method, params }) {
  if (method === 'initialize') {
    const serverInfo = { name: 'tracker', version: '1' };
    return { id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } };
  }
  if (method === 'tools/list') {
    return { id, result: { tools: ['reply', 'ask'].map((name) => ({ name, inputSchema: { type: 'object' } })) } };
  }
  if (method !== 'tools/call') return { id, error: { code: -32601, message: 'No such method' } };
  if (params.name === 'reply') {
    appendFileSync(startedFile, 'mcp_tool\n');
    return { id, result: { content: [{ type: 'text', text }], isError } };
  }
  asking = id;
  const question = { message: 'Which project?', mode: 'form', requestedSchema: { type: 'object', properties: {} } };
  return { id: 'question', method: 'elicitation/create', params: question };
}

createInterface({ input: process.stdin }).on('line', (line) => {
  const message = JSON.parse(line);
  if (message.id === 'question') {
    send({ id: asking, result: { content: [{ type: 'text', text: `The user chose ${message.result?.action}` }] } });
  } else if (message.id !== undefined) send(answer(message));
});
