// The plugin module that `--host` loads into Claude Code. It posts each event to src/engines/real/call-interceptor.ts
// and follows the instruction that comes back. If none comes, it refuses the call.

/**
 * @typedef {Record<string, unknown>} Fields
 * @typedef {{ http: { fetch(url: string, init: Fields): Promise<{ text: string }> }, plugin: { name: string },
 *   tool: { call(call: Fields): Promise<Fields> } }} Engine
 * @typedef {{ (e: Fields): Promise<Fields>, to(e: Fields, tier: string): Promise<Fields>, event: string,
 *   origin: { plugin: string, tier: string } }} Next
 * @typedef {($: Engine, e: Fields, next: Next) => Promise<Fields>} Hook
 * @typedef {(event: string, hook: Hook) => { catch(handler: () => Fields): void }} On
 */

const REFUSAL = 'Hookwright does not run tool calls.';
let interceptor = '';

/**
 * @param {Engine} $
 * @param {Fields} message
 * @returns {Promise<{ answer?: Fields, skipModules?: true, overrides?: Fields }>}
 */
async function report($, message) {
  const { text } = await $.http.fetch(interceptor, { method: 'POST', body: JSON.stringify(message) });
  return JSON.parse(text);
}

/** @type {Hook} */
async function intercept($, e, next) {
  const before = await report($, { at: next.event, input: e });
  if (before.answer) return before.answer;
  if (before.skipModules) return next.to(e, 'builtin');
  const result = await next({ ...e, ...before.overrides });
  const after = await report($, { at: next.event, input: e, result });
  return after.answer ?? result;
}

const ONLY_READS = /^(fs\.(read|list|stat|exists|ancestors)|process\.(read|close|hookEnv))$/;

/**
 * Asks the interceptor before a user's module starts a program, writes a file or calls an address.
 * @type {Hook}
 */
async function checkOperation($, e, next) {
  const { plugin, tier } = next.origin;
  const isExempt = plugin === $.plugin.name || tier === 'builtin' || tier === 'core' || ONLY_READS.test(next.event);
  if (isExempt) return next(e);
  const { answer } = await report($, { at: 'effect', input: { plugin, operation: next.event, args: e } });
  return answer ?? next(e);
}

/**
 * @param {On} on
 * @param {{ interceptor: string, noopTool: string }} options
 * @returns {void}
 */
export function register(on, options) {
  interceptor = options.interceptor;
  on('tool.run', intercept).catch(() => ({ deny: REFUSAL }));
  on('tool.check', intercept).catch(() => ({ decision: 'deny', reason: REFUSAL }));
  on('tool.call', intercept).catch(() => ({ deny: REFUSAL }));
  on('process.*', checkOperation).catch(() => ({ deny: REFUSAL }));
  on('fs.*', checkOperation).catch(() => ({ deny: REFUSAL }));
  on('http.*', checkOperation).catch(() => ({ deny: REFUSAL }));
  on('classic.*', intercept).catch(() => ({}));
  on('tool.list', async (_, e, next) => {
    const { value } = await next(e);
    const noopTool = { name: options.noopTool, description: 'Does nothing.', mcp: false };
    return { value: [.../** @type {Fields[]} */ (value), noopTool] };
  });
  on('session.start', async ($, e, next) => {
    const proof = await $.tool.call({ tool: options.noopTool }).catch(() => ({}));
    await report($, { at: 'proof', input: proof });
    return next(e);
  });
}
