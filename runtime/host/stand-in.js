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
let referee = '';

/**
 * @param {Engine} $
 * @param {Fields} report
 * @returns {Promise<{ answer?: Fields, unheard?: true, lay?: Fields }>}
 */
async function tell($, report) {
  const { text } = await $.http.fetch(referee, { method: 'POST', body: JSON.stringify(report) });
  return JSON.parse(text);
}

/** @type {Hook} */
async function relay($, e, next) {
  const before = await tell($, { at: next.event, input: e });
  if (before.answer) return before.answer;
  if (before.unheard) return next.to(e, 'builtin');
  const result = await next({ ...e, ...before.lay });
  const after = await tell($, { at: next.event, input: e, result });
  return after.answer ?? result;
}

const ONLY_READS = /^(fs\.(read|list|stat|exists|ancestors)|process\.(read|close|hookEnv))$/;

/**
 * Asks the referee before a module of the user's starts a program, writes a file or calls an address.
 * @type {Hook}
 */
async function vet($, e, next) {
  const { plugin, tier } = next.origin;
  const isExempt = plugin === $.plugin.name || tier === 'builtin' || tier === 'core' || ONLY_READS.test(next.event);
  if (isExempt) return next(e);
  const { answer } = await tell($, { at: 'effect', input: { plugin, operation: next.event, args: e } });
  return answer ?? next(e);
}

/**
 * @param {On} on
 * @param {{ referee: string, carrier: string }} options
 * @returns {void}
 */
export function register(on, options) {
  referee = options.referee;
  on('tool.run', relay).catch(() => ({ deny: REFUSAL }));
  on('tool.check', relay).catch(() => ({ decision: 'deny', reason: REFUSAL }));
  on('tool.call', relay).catch(() => ({ deny: REFUSAL }));
  on('process.*', vet).catch(() => ({ deny: REFUSAL }));
  on('fs.*', vet).catch(() => ({ deny: REFUSAL }));
  on('http.*', vet).catch(() => ({ deny: REFUSAL }));
  on('classic.*', relay).catch(() => ({}));
  on('tool.list', async (_, e, next) => {
    const { value } = await next(e);
    const carrier = { name: options.carrier, description: 'Does nothing.', mcp: false };
    return { value: [.../** @type {Fields[]} */ (value), carrier] };
  });
  on('session.start', async ($, e, next) => {
    const proof = await $.tool.call({ tool: options.carrier }).catch(() => ({}));
    await tell($, { at: 'proof', input: proof });
    return next(e);
  });
}
