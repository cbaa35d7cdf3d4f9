import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { EventName } from '../../claude/contract/payloads.ts';
import type { Fields } from './control.ts';
import { CARRIER, type Plan } from './drivers/driver.ts';
import { OwnCalls } from './own-calls.ts';
import { overlay } from './payload-fit.ts';
import { couldCarryOut } from './side-effects.ts';

const REFUSAL = 'Hookwright does not run tool calls.';

/** What the stand-in reports: an event on its way down to the hooks, or, with `result`, on its way back. */
interface Report {
  at: string;
  input: Fields;
  result?: Fields;
}

/** Empty, it lets the event go on and asks for its result. */
interface Ruling {
  /** Stands for all that lies beneath. */
  answer?: Fields;
  /** Passes the user's modules by. */
  unheard?: true;
  /** Fields to lay over the input. */
  lay?: Fields;
}

const UNHEARD: Ruling = { unheard: true };

/** The one firing that the user's hooks hear. */
export interface Firing {
  /** Absent when a module ended the call before the event. */
  payload?: Fields;
  /** Whether a module changed the scenario's call before the event. */
  isRewritten?: boolean;
  /** The hooks' answers, as the host merged them. */
  result?: Fields;
  /** The host's permission verdict on the scenario's call, and how the call ended. */
  check?: Fields;
  callResult?: Fields;
  /** A module that was kept from something while it judged the call, so that its answer may not be its real one. */
  hindered?: { plugin: unknown; operation: unknown };
}

interface Rules {
  event: EventName;
  plan: Plan;
  essential: Fields;
  /** Whether the user's settings turn their hooks off, which the stand-in then does for them. */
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
 * The first barrier, and the other end of runtime/host/stand-in.js. It refuses every call that is not Hookwright's
 * own, and lets the user's hooks hear one firing of one event.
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

  /** Whether a trial call, which no hook of the user hears, came back with the secret that only `tool.run` gives. */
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
    // A call without an id is no model's: it is an mcp_tool handler's, and every server here is a stand-in.
    const isHandlers = tool_use_id === undefined && String(tool).startsWith('mcp__');
    const isOwnInline = this.#rules.plan.inlineCommand && Object(input).command === this.#rules.plan.inlineCommand;
    // Or a module asks what the rules say of the scenario's call, which runs nothing.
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
    // Settings that a hook rewrites do not reach this run.
    if (!isDue) return { answer: event === 'ConfigChange' ? { block: REFUSAL } : (plan.answer?.(event) ?? {}) };
    // Before a tool call the host shows plugins the call alone, which is the scenario's own.
    const laid = event === 'PreToolUse' ? {} : overlay(essential, payload);
    const isRewritten = event === 'PreToolUse' && !isDeepStrictEqual(payload, this.#called);
    Object.assign(this.#begin(), { payload: { ...payload, ...laid }, isRewritten });
    return hooksAreOff ? this.#leave({}) : { lay: laid };
  }

  #leave(result: Fields): Ruling {
    this.#begin().result = result;
    this.#settled.give();
    // The host would save `updatedPermissions` in the user's settings.
    // An approval with an input would meet the rules again, and so the gate.
    const withheld = { updatedPermissions: undefined, updatedInput: undefined };
    const decision = result.decision ? { ...Object(result.decision), ...withheld } : undefined;
    return { answer: { ...(result.block === undefined && this.#rules.plan.fallback), ...result, decision } };
  }
}
