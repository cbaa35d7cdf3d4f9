import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { EventName } from '../../claude/contract/payloads.ts';
import type { Fields } from './control.ts';
import { CARRIER, type Plan } from './drivers/driver.ts';
import { OwnCalls } from './own-calls.ts';
import { overlay } from './payload-fit.ts';
import { couldCarryOut } from './side-effects.ts';

const REFUSAL = 'Hookwright does not run tool calls.';

/** What the plugin sends: an event before the hooks run, or, with `result`, after they have. */
interface Report {
  at: string;
  input: Fields;
  result?: Fields;
}

/** What the plugin must do with an event. An empty one lets the event go on, and its result is then reported too. */
interface Ruling {
  /** Return this as the event's result, without running the hooks or the tool. */
  answer?: Fields;
  /** Go on to Claude Code's built-in handling, and skip the user's plugin modules. */
  unheard?: true;
  /** Fields that replace those of the event's input. */
  lay?: Fields;
}

const UNHEARD: Ruling = { unheard: true };

/** The one occurrence of the event that reaches the user's hooks. */
export interface Firing {
  /** Absent when a module ended the call before the event. */
  payload?: Fields;
  /** Whether a module changed the scenario's call before the event. */
  isRewritten?: boolean;
  /** The hooks' answers, as Claude Code merged them. */
  result?: Fields;
  /** Claude Code's permission verdict on the scenario's call, and how the call ended. */
  check?: Fields;
  callResult?: Fields;
  /** A plugin module that was refused an operation while it handled the call, so its answer cannot be trusted. */
  hindered?: { plugin: unknown; operation: unknown };
}

interface Rules {
  event: EventName;
  plan: Plan;
  essential: Fields;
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
  readonly ownCalls = new OwnCalls();
  hasReported = false;
  isArmed: boolean;
  reachedStandIn = false;
  firing?: Firing;
  #called?: Fields;
  readonly #settled = signal<void>();
  readonly #proven = signal<boolean>();
  readonly #secret = randomUUID();
  readonly #rules: Rules;

  constructor(rules: Rules) {
    this.#rules = rules;
    this.isArmed = rules.plan.atStart === true;
  }

  /** Resolves when the hooks have answered. */
  get settled(): Promise<void> {
    return this.#settled.promise;
  }

  /** Whether interception works: the plugin's test call came back with the secret that only this class gives out. */
  get proven(): Promise<boolean> {
    return this.#proven.promise;
  }

  rule({ at, input, result }: Report): Ruling {
    this.hasReported = true;
    if (at === 'effect') return this.#effect(input);
    if (at === 'tool.run') return this.#run(input);
    if (at === 'tool.check') return result ? this.#afterCheck(input, result) : this.#beforeCheck(input);
    if (at === 'tool.call') return this.#call(input, result);
    if (at !== 'proof') return result ? this.#leave(result) : this.#enter(at.replace('classic.', ''), input);
    this.#proven.give(input.result === this.#secret);
    return {};
  }

  #isScenarioCall(call: Fields): boolean {
    return this.#rules.event === 'PreToolUse' && this.#rules.plan.isDue?.(call) === true;
  }

  #begin(): Firing {
    if (!this.firing) this.#rules.onFiring();
    this.firing ??= {};
    return this.firing;
  }

  #call(call: Fields, result?: Fields): Ruling {
    if (!this.#isScenarioCall(call)) return UNHEARD;
    this.#called = call;
    this.#begin().callResult = result;
    return {};
  }

  #effect({ plugin, operation, args }: Fields): Ruling {
    if (!this.#called || !couldCarryOut(this.#called, operation, args)) return {};
    const firing = this.#begin();
    if (!firing.callResult) firing.hindered ??= { plugin, operation };
    return { answer: { deny: REFUSAL } };
  }

  #beforeCheck({ tool, tool_use_id, input }: Fields): Ruling {
    if (this.#isScenarioCall({ tool_use_id })) return {};
    const fate = this.ownCalls.fateOf(tool_use_id, tool, Object(input));
    if (fate === 'ask') return UNHEARD;
    // A call without an id comes from an mcp_tool handler, not the model. Every MCP server in the run is a mock.
    const isHandlers = tool_use_id === undefined && String(tool).startsWith('mcp__');
    const isOwnInline = this.#rules.plan.inlineCommand && Object(input).command === this.#rules.plan.inlineCommand;
    // A module may also ask what the permission rules say of the scenario's call. That runs nothing.
    const isQuestion = tool_use_id === undefined && tool === this.#called?.tool;
    if (isHandlers || isQuestion) return UNHEARD;
    if (fate || tool === CARRIER || isOwnInline) return { answer: { decision: 'allow' } };
    return { answer: { decision: 'deny', reason: REFUSAL } };
  }

  #afterCheck({ input }: Fields, verdict: Fields): Ruling {
    this.#begin().check = { ...verdict, input };
    return verdict.decision === 'deny' ? {} : { answer: { decision: 'deny', reason: REFUSAL } };
  }

  #run(call: Fields): Ruling {
    const fate = this.ownCalls.fateOf(call.tool_use_id, call.tool, call);
    if (fate === 'run') return UNHEARD;
    if (call.tool !== CARRIER || fate === 'fail') return { answer: { deny: REFUSAL } };
    if (fate) this.reachedStandIn = true;
    return { answer: { result: fate ? 'Done.' : this.#secret } };
  }

  #enter(event: string, payload: Fields): Ruling {
    const { plan, essential, hooksAreOff } = this.#rules;
    const isDue =
      event === this.#rules.event && this.isArmed && !this.firing?.payload && (plan.isDue?.(payload) ?? true);
    // ConfigChange is blocked so that settings which a hook rewrites do not take effect in this run.
    if (!isDue) return { answer: event === 'ConfigChange' ? { block: REFUSAL } : (plan.answer?.(event) ?? {}) };
    // On PreToolUse plugins get only the tool call, which already is the scenario's, so nothing needs replacing.
    const laid = event === 'PreToolUse' ? {} : overlay(essential, payload);
    const isRewritten = event === 'PreToolUse' && !isDeepStrictEqual(payload, this.#called);
    Object.assign(this.#begin(), { payload: { ...payload, ...laid }, isRewritten });
    return hooksAreOff ? this.#leave({}) : { lay: laid };
  }

  #leave(result: Fields): Ruling {
    this.#begin().result = result;
    this.#settled.give();
    // Claude Code would save `updatedPermissions` in the user's settings, and would check `updatedInput` against the
    // permission rules again, where Hookwright's ask rule stops it.
    const withheld = { updatedPermissions: undefined, updatedInput: undefined };
    const decision = result.decision ? { ...Object(result.decision), ...withheld } : undefined;
    return { answer: { ...(result.block === undefined && this.#rules.plan.fallback), ...result, decision } };
  }
}
