// Another agent's real program, in a scratch home, behind a scripted model on loopback.
// These agents have no barrier that we trust: they really run each call. Never give them a user's or a case's.
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runCommand } from '../../../runtime/node/run-command.ts';
import { findProgram, isExecutable } from '../../support/find-program.ts';
import { type Route, withLoopback } from '../real/loopback.ts';

/** A call in the agent's own terms. A text is the input of a free-form tool. */
export interface AgentCall {
  name: string;
  input: object | string;
}

export interface AgentDriver {
  title: string;
  program: string;
  /** Names its program, in place of the one on PATH. */
  variable: string;
  shell(command: string): AgentCall;
  /** One headless session, whose model at `url` speaks OpenAI's Responses format. */
  launch(url: string, projectDir: string): { args: string[]; env: Record<string, string> };
}

/** Nothing listens there, so a request for any other address fails. */
const DEAD_END = 'http://127.0.0.1:9';

/** A variable that names no program never falls back. */
export function findAgent({ program, variable }: AgentDriver, env: NodeJS.ProcessEnv): string | undefined {
  const name = env[variable] || program;
  const path = /[\\/]/.test(name) ? name : findProgram(name, env);
  return path && isExecutable(path) ? resolve(path) : undefined;
}

/** Has no key, proxy or configuration of the user's. */
export function scratchEnv(homeDir: string, { PATH, SystemRoot }: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const [TMPDIR, CODEX_HOME] = [join(homeDir, 'tmp'), join(homeDir, '.codex')];
  for (const folder of [TMPDIR, CODEX_HOME]) mkdirSync(folder, { recursive: true });
  const offline = { HTTP_PROXY: DEAD_END, HTTPS_PROXY: DEAD_END, NO_PROXY: '127.0.0.1' };
  return { PATH, SystemRoot, HOME: homeDir, USERPROFILE: homeDir, TMPDIR, CODEX_HOME, ...offline };
}

function replyWith(call: AgentCall | undefined, id: string): string {
  const named = { id, call_id: id, name: call?.name };
  const item = !call
    ? { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] }
    : typeof call.input === 'string'
      ? { type: 'custom_tool_call', ...named, input: call.input }
      : { type: 'function_call', ...named, arguments: JSON.stringify(call.input) };
  const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
  const events = [
    { type: 'response.created', response: { id, output: [] } },
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response: { id, status: 'completed', output: [item], usage } },
  ];
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
}

/** `results` has what the model was told of each call. It falls short if the session broke off, as `ending` says. */
export function runAgentSession(
  driver: AgentDriver,
  program: string,
  { projectDir, env, calls }: { projectDir: string; env: NodeJS.ProcessEnv; calls: readonly AgentCall[] },
): Promise<{ results: string[]; ending: string }> {
  let turns = 0;
  let read: { type?: string; output?: unknown }[] = [];
  const model: Route = (body, response) => {
    read = JSON.parse(body).input;
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(replyWith(calls[turns++], `call_${turns}`));
  };
  return withLoopback(new Map([['/v1/responses', model]]), async (url) => {
    const launch = driver.launch(`${url}/v1`, projectDir);
    const options = { cwd: projectDir, env: { ...env, ...launch.env }, timeoutSeconds: 90 };
    const { summary, stderr } = await runCommand(program, launch.args, options);
    const results = read
      .filter(({ type }) => type?.endsWith('_call_output'))
      .map(({ output }) => JSON.stringify(output));
    return { results, ending: `${summary}. ${stderr.trim().split('\n').at(-1)?.slice(0, 200)}`.trim() };
  });
}
