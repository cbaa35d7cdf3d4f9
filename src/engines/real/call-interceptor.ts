import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { EventName } from '../../claude/contract/payloads.ts';
import type { JsonObject } from '../../support/json.ts';
import { type EventPlan, NOOP_TOOL } from './drivers/driver.ts';
import { couldCarryOut } from './module-side-effects.ts';
import { overlay } from './payload-match.ts';
import { SetupCalls } from './setup-calls.ts';

const REFUSAL = 'Hookwright does not run tool calls.';

/** What the plugin sends: an event before the hooks run, or, with `result`, after they have. */
interface Report {
  at: string;
  input: JsonObject;
  result?: JsonObject;
}

/** What the plugin must do with an event. An empty one lets the event go on, and its result is then reported too. */
interface Instruction {
  /** Return this as the event's result, without running the hooks or the tool. */
  answer?: JsonObject;
  /** Go on to Claude Code's built-in handling, and skip the user's plugin modules. */
  skipModules?: true;
  /** Fields that replace those of the event's input. */
  overrides?: JsonObject;
}

const SKIP_MODULES: Instruction = { skipModules: true };

/** The one occurrence of the event that reaches the user's hooks. */
export interface Firing {
  /** Absent when a module ended the call before the event. */
  payload?: JsonObject;
  /** Whether a module changed the scenario's call before the event. */
  isRewritten?: boolean;
  /** The hooks' answers, as Claude Code merged them. */
  result?: JsonObject;
  /** Claude Code's permission verdict on the scenario's call, and how the call ended. */
  check?: JsonObject;
  callResult?: JsonObject;
  /** A plugin module that was refused an operation while it handled the call, so its answer cannot be trusted. */
  refusedOperation?: { plugin: unknown; operation: unknown };
}

interface InterceptorOptions {
  event: EventName;
  plan: EventPlan;
  essential: JsonObject;
  /** Whether the user set disableAllHooks. The run overrides that to load its plugin, so the hooks are skipped here. */
  hooksAreOff: boolean;
  onFiring(): void;
}

function signal<Value>(): { promise: Promise<Value>; give(value: Value): void } {
  let give = (_: Value): void => {};
  const promise = new Promise<Value>((resolve) => {
    give = resolve;
  });
  return { promise, give };
}

/**
 * Tells runtime/host/interceptor-plugin.js what to do with each event. It refuses every tool call but Hookwright's
 * setup calls, and lets only the scenario's event reach the user's hooks, once. It is the first of the two barriers
 * that keep the scenario's call from running; permission-gate.ts is the second.
 */
export class CallInterceptor {
  readonly setupCalls = new SetupCalls();
  hasReported = false;
  isArmed: boolean;
  noopToolRan = false;
  firing?: Firing;
  #called?: JsonObject;
  readonly #settled = signal<void>();
  readonly #proven = signal<boolean>();
  /** Resolves when the hooks have answered. */
  readonly settled: Promise<void> = this.#settled.promise;
  /** Whether interception works: the plugin's test call came back with the secret that only this class gives out. */
  readonly proven: Promise<boolean> = this.#proven.promise;
  readonly #secret = randomUUID();
  readonly #options: InterceptorOptions;

  constructor(options: InterceptorOptions) {
    this.#options = options;
    this.isArmed = options.plan.atStart === true;
  }

  handle({ at, input, result }: Report): Instruction {
    this.hasReported = true;
    if (at === 'effect') return this.#effect(input);
    if (at === 'tool.run') return this.#run(input);
    if (at === 'tool.check') return result ? this.#afterCheck(input, result) : this.#beforeCheck(input);
    if (at === 'tool.call') return this.#call(input, result);
    if (at !== 'proof') return result ? this.#leave(result) : this.#enter(at.replace('classic.', ''), input);
    this.#proven.give(input.result === this.#secret);
    return {};
  }

  #isScenarioCall(call: JsonObject): boolean {
    return this.#options.event === 'PreToolUse' && this.#options.plan.isTarget?.(call) === true;
  }

  #begin(): Firing {
    if (!this.firing) this.#options.onFiring();
    this.firing ??= {};
    return this.firing;
  }

  #call(call: JsonObject, result?: JsonObject): Instruction {
    if (!this.#isScenarioCall(call)) return SKIP_MODULES;
    this.#called = call;
    this.#begin().callResult = result;
    return {};
  }

  #effect({ plugin, operation, args }: JsonObject): Instruction {
    if (!this.#called || !couldCarryOut(this.#called, operation, args)) return {};
    const firing = this.#begin();
    if (!firing.callResult) firing.refusedOperation ??= { plugin, operation };
    return { answer: { deny: REFUSAL } };
  }

  #beforeCheck({ tool, tool_use_id, input }: JsonObject): Instruction {
    if (this.#isScenarioCall({ tool_use_id })) return {};
    const handling = this.setupCalls.handlingOf(tool_use_id, tool, Object(input));
    if (handling === 'ask') return SKIP_MODULES;
    // A call without an id comes from an mcp_tool handler, not the model. Every MCP server in the run is a mock.
    const isHandlers = tool_use_id === undefined && String(tool).startsWith('mcp__');
    const isOwnInline = this.#options.plan.inlineCommand && Object(input).command === this.#options.plan.inlineCommand;
    // A module may also ask what the permission rules say of the scenario's call. That runs nothing.
    const isQuestion = tool_use_id === undefined && tool === this.#called?.tool;
    if (isHandlers || isQuestion) return SKIP_MODULES;
    if (handling || tool === NOOP_TOOL || isOwnInline) return { answer: { decision: 'allow' } };
    return { answer: { decision: 'deny', reason: REFUSAL } };
  }

  #afterCheck({ input }: JsonObject, verdict: JsonObject): Instruction {
    this.#begin().check = { ...verdict, input };
    return verdict.decision === 'deny' ? {} : { answer: { decision: 'deny', reason: REFUSAL } };
  }

  #run(call: JsonObject): Instruction {
    const handling = this.setupCalls.handlingOf(call.tool_use_id, call.tool, call);
    if (handling === 'run') return SKIP_MODULES;
    if (call.tool !== NOOP_TOOL || handling === 'fail') return { answer: { deny: REFUSAL } };
    if (handling) this.noopToolRan = true;
    return { answer: { result: handling ? 'Done.' : this.#secret } };
  }

  #enter(event: string, payload: JsonObject): Instruction {
    const { plan, essential, hooksAreOff } = this.#options;
    const isTarget =
      event === this.#options.event && this.isArmed && !this.firing?.payload && (plan.isTarget?.(payload) ?? true);
    // ConfigChange is blocked so that settings which a hook rewrites do not take effect in this run.
    if (!isTarget) return { answer: event === 'ConfigChange' ? { block: REFUSAL } : (plan.answer?.(event) ?? {}) };
    // On PreToolUse plugins get only the tool call, which already is the scenario's, so nothing needs replacing.
    const overrides = event === 'PreToolUse' ? {} : overlay(essential, payload);
    const isRewritten = event === 'PreToolUse' && !isDeepStrictEqual(payload, this.#called);
    Object.assign(this.#begin(), { payload: { ...payload, ...overrides }, isRewritten });
    return hooksAreOff ? this.#leave({}) : { overrides: overrides };
  }

  #leave(result: JsonObject): Instruction {
    this.#begin().result = result;
    this.#settled.give();
    // Claude Code would save `updatedPermissions` in the user's settings, and would check `updatedInput` against the
    // permission rules again, where Hookwright's ask rule stops it.
    const withheld = { updatedPermissions: undefined, updatedInput: undefined };
    const decision = result.decision ? { ...Object(result.decision), ...withheld } : undefined;
    return { answer: { ...(result.block === undefined && this.#options.plan.fallback), ...result, decision } };
  }
}
