// node scripted-model.mjs VARIABLE PROGRAM [ARGUMENT...]: runs an agent against a model that speaks OpenAI's Responses
// format, whose address is in VARIABLE and replaces @URL@. The model makes the calls on stdin.
// Prints the input of its last request.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const [variable, program, ...args] = process.argv.slice(2);
const calls = await json(process.stdin);
const requests = [];

function itemFor(call, id) {
  if (!call) return { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] };
  const named = { id, call_id: id, name: call.name };
  return typeof call.input === 'string'
    ? { type: 'custom_tool_call', ...named, input: call.input }
    : { type: 'function_call', ...named, arguments: JSON.stringify(call.input) };
}

const server = createServer(async (request, response) => {
  if (request.url !== '/v1/responses') return response.writeHead(404).end('{}');
  const id = `call_${requests.push(await json(request))}`;
  const item = itemFor(calls.shift(), id);
  const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
  const events = [
    { type: 'response.created', response: { id, output: [] } },
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response: { id, status: 'completed', output: [item], usage } },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const env = { ...process.env, [variable]: `http://127.0.0.1:${server.address().port}/v1` };
const words = args.map((word) => word.replace('@URL@', env[variable]));
const [code] = await once(spawn(program, words, { env, stdio: ['ignore', 2, 2], timeout: 150_000 }), 'exit');
process.stdout.write(JSON.stringify(requests.at(-1)?.input ?? []), () => process.exit(code ?? 1));
