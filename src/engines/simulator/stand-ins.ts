import { accepts } from '../../claude/contract/decisions.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { EVENTS } from '../../claude/contract/events.ts';
import type {
  AgentHandler,
  Handler,
  HttpHandler,
  McpToolHandler,
  PromptHandler,
} from '../../claude/contract/handlers.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { parseObject } from '../../support/json.ts';
import { withoutSecrets } from '../../support/suspected-secrets.ts';
import { blockResult } from './apply-output.ts';
import { howToBlock } from './dropped-output.ts';
import { type Ending, effectOf, type HandlerResult, nonEmpty, unlessReported } from './effect.ts';
import { interpret, interpretFailure } from './interpret.ts';
import { environmentOf, firingOf, type HandlerStart, stdinOf, timeoutOf } from './launch.ts';
import { hasOutputKey } from './parse-stdout.ts';

/** What came of running one handler. */
export interface HandlerAnswer {
  effect: HandlerResult;
  ending?: Ending;
  received?: string;
  note?: string;
}

/** How many characters of a body that is no JSON Claude Code's error quotes. */
const QUOTED_BODY = 200;

const printed = (stdout: string): Ending => ({ status: 'exited', exitCode: 0, stdout, stderr: '' });

/** Whether a model's "no" also ends the turn. */
export function refusalEndsTurn(handler: Handler, event: EventName): boolean {
  const mayGoOn = handler.type !== 'prompt' || handler.continueOnBlock || accepts(event, 'blockOnce');
  return !mayGoOn && accepts(event, 'halt');
}

export function askModel(handler: PromptHandler | AgentHandler, launch: HandlerStart): HandlerAnswer {
  const { event, replies } = launch.scenario;
  const { ok, reason } = replies?.model ?? { ok: true };
  const input = stdinOf(launch).trim();
  const received = handler.prompt.includes('$ARGUMENTS')
    ? handler.prompt.replaceAll('$ARGUMENTS', () => input)
    : `${handler.prompt}\n\nARGUMENTS: ${input}`;
  const note = `The ${handler.type} handler's verdict was scripted: this tests its wiring, not the model's judgement.`;
  if (ok) return { effect: effectOf(), received, note };
  const isIgnored = hasTrait(event, 'ignoresModelRefusal');
  const ignored = `Claude Code ignores a model's "no" on ${event}. ${howToBlock(event)}`;
  const problems = nonEmpty(
    isIgnored && unlessReported(firingOf(handler, launch), 'unsupported-handler-type', ignored),
  );
  const halted = refusalEndsTurn(handler, event);
  return { effect: effectOf({ ...blockResult(event, reason), halted, problems }), received, note };
}

async function sendRequest(handler: HttpHandler, launch: HandlerStart): Promise<{ status: number; body: string }> {
  const env = environmentOf(launch);
  const fill = (value: string): string =>
    value.replace(/\$\{(\w+)\}|\$(\w+)/g, (_, braced, bare) =>
      handler.allowedEnvVars?.includes(braced ?? bare) ? (env[braced ?? bare] ?? '') : '',
    );
  const headers = new Headers({ 'content-type': 'application/json' });
  for (const [name, value] of Object.entries(handler.headers ?? {})) headers.set(name, fill(value));
  const response = await fetch(handler.url, {
    method: 'POST',
    headers,
    body: stdinOf(launch).trim(),
    redirect: 'manual',
    signal: AbortSignal.timeout(Math.ceil(timeoutOf(handler, launch.scenario.event, launch.source) * 1000)),
  });
  return { status: response.status, body: await response.text() };
}

export async function postHttp(handler: HttpHandler, launch: HandlerStart): Promise<HandlerAnswer> {
  const { scenario } = launch;
  const firing = firingOf(handler, launch);
  const sent = {
    received: stdinOf(launch).trim(),
    note: scenario.contact
      ? undefined
      : `The reply of ${withoutSecrets(handler.url)} was scripted: the address was not contacted.`,
  };
  const failed = (what: string, fix: string, quoted?: string): HandlerAnswer => ({
    ...sent,
    effect: interpretFailure(firing, what, fix, quoted),
  });
  const reply = scenario.contact
    ? await sendRequest(handler, launch).catch((error: Error) => error)
    : (scenario.replies?.http ?? {});
  if (reply instanceof Error) return failed(`Its request failed: ${reply.message}`, 'Check the address.');
  const { status = 200, body = '' } = reply;
  const fix = 'Answer 2xx, with no body or with a JSON object that holds the decision.';
  if (status < 200 || status > 299) return failed(`Its address answers with status ${status}`, fix);
  const text = body.trim();
  if (text && !parseObject(text)) {
    return text.startsWith('{')
      ? failed('Its address answers with JSON that does not parse', fix)
      : failed('Its address answers with plain text', fix, text.slice(0, QUOTED_BODY));
  }
  return { ...sent, effect: interpret(printed(body), firing) };
}

/** Replaces each `${tool_input.file_path}` in the texts of an MCP call's input. */
function filledInput(input: unknown, payload: unknown): string {
  const lookUp = (_: string, path: string): string => {
    const value = path.split('.').reduce((inner, key) => Object(inner)[key], payload) ?? '';
    return typeof value === 'object' ? JSON.stringify(value) : String(value);
  };
  return JSON.stringify(input, (_, value) =>
    typeof value === 'string' ? value.replace(/\$\{([\w.]+)\}/g, lookUp) : value,
  );
}

export function callMcpTool(handler: McpToolHandler, launch: HandlerStart): HandlerAnswer {
  const { scenario, payload } = launch;
  const { text = '', isError } = scenario.replies?.mcp ?? {};
  const firing = firingOf(handler, launch);
  const sent = {
    received: filledInput(handler.input ?? {}, payload),
    note: `The reply of ${handler.server}/${handler.tool} was scripted: the MCP server was not contacted.`,
  };
  if (isError) return { ...sent, effect: interpretFailure(firing, 'Its tool returns an error', 'Check the server.') };
  const { reason: _reason, ...answer } = parseObject(text.trim()) ?? {};
  const isAnswer =
    /^(\{\s*\})?$/.test(text.trim()) ||
    hasOutputKey(answer) ||
    ['path', 'instructions'].includes(EVENTS[scenario.event].plainStdout ?? '') ||
    hasTrait(scenario.event, 'blocksOnFailure');
  const failure = interpretFailure(firing, "Its tool's text is no hook output", 'Return that, {} or nothing.');
  return { ...sent, effect: !isAnswer && failure.verdict === 'block' ? failure : interpret(printed(text), firing) };
}
