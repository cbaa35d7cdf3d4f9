import { randomUUID } from 'node:crypto';
import type { EventName } from '../contract/payloads.ts';
import type { Fields } from './control.ts';
import { CARRIER, type Plan } from './drivers/driver.ts';
import { OwnCalls } from './own-calls.ts';
import { overlay } from './payload-fit.ts';

export const REFUSAL = 'Hookwright does not run tool calls.';

/** What the stand-in reports: an event on its way down to the hooks, or, with `result`, on its way back. */
interface Report {
  at: string;
  input: Fields;
  result?: Fields;
}

interface Ruling {
  answer?: Fields;
  lay?: Fields;
}

/** The one firing that the user's hooks hear. */
export interface Firing {
  /** Absent when a module ended the call before the event. */
  payload?: Fields;
  laid: Fields;
  /** The hooks' answers, as the host merged them. */
  result?: Fields;
  /** The host's permission verdict on the scenario's call, and how the call ended. */
  check?: Fields;
  callResult?: Fields;
}

export interface Rules {
  event: EventName;
  plan: Plan;
  essential: Fields;
  /** Whether the user's settings turn their hooks off, which the stand-in then does for them. */
  hooksAreOff: boolean;
  onFiring(): void;
}

/**
 * The first barrier, and the other end of runtime/host/stand-in.js. It refuses every call that is not Hookwright's
 * own, and lets the user's hooks hear one firing of one event.
 */
export class Referee {
  readonly ownCalls = new OwnCalls();
  /** Whether the stand-in has answered a call in this run. */
  isProven = false;
  isArmed: boolean;
  reachedStandIn = false;
  firing?: Firing;
  #settle = (): void => {};
  /** Resolves when the hooks have answered. */
  readonly settled = new Promise<void>((resolve) => {
    this.#settle = resolve;
  });
  readonly #proof = randomUUID();
  readonly #heard = new Set<unknown>();
  readonly #rules: Rules;

  constructor(rules: Rules) {
    this.#rules = rules;
    this.isArmed = rules.plan.atStart === true;
  }

  /** Whether the stand-in has reported this call, and so was live when the call began. */
  hasHeard(id: unknown): boolean {
    return this.#heard.has(id);
  }

  rule({ at, input, result }: Report): Ruling {
    if (at === 'proof') this.isProven = input.result === this.#proof;
    else if (at === 'tool.run') return result ? {} : this.#run(input);
    else if (at === 'tool.check') return result ? this.#check(input, result) : {};
    else if (at === 'tool.call') this.#call(input, result);
    else return result ? this.#leave(result) : this.#enter(at.replace('classic.', ''), input);
    return {};
  }

  #isScenarioCall(call: Fields): boolean {
    return this.#rules.event === 'PreToolUse' && this.#rules.plan.isDue?.(call) === true;
  }

  #begin(): Firing {
    if (!this.firing) this.#rules.onFiring();
    this.firing ??= { laid: {} };
    return this.firing;
  }

  #call(call: Fields, result?: Fields): void {
    this.#heard.add(call.tool_use_id);
    if (this.#isScenarioCall(call)) this.#begin().callResult = result;
  }

  #check({ tool, tool_use_id, input }: Fields, verdict: Fields): Ruling {
    if (this.#isScenarioCall({ tool_use_id })) this.#begin().check = { ...verdict, input };
    // No call of the model: an mcp_tool handler, whose server is a stand-in.
    if (tool_use_id === undefined && String(tool).startsWith('mcp__')) return {};
    const fate = this.ownCalls.fateOf(tool_use_id, tool, Object(input));
    if (fate === 'ask') return {};
    const isSceneSkill = this.#rules.event === 'PreSkillShellCommand' && /:inner:/.test(String(tool_use_id));
    if (fate || tool === CARRIER || isSceneSkill) return { answer: { decision: 'allow' } };
    return verdict.decision === 'deny' ? {} : { answer: { decision: 'deny', reason: REFUSAL } };
  }

  #run(call: Fields): Ruling {
    const fate = this.ownCalls.fateOf(call.tool_use_id, call.tool, call);
    if (fate === 'run') return {};
    if (call.tool !== CARRIER || fate === 'fail') return { answer: { deny: REFUSAL } };
    if (fate) this.reachedStandIn = true;
    return { answer: { result: fate ? 'Done.' : this.#proof } };
  }

  #enter(event: string, payload: Fields): Ruling {
    const { plan, essential, hooksAreOff } = this.#rules;
    const isDue =
      event === this.#rules.event && this.isArmed && !this.firing?.payload && (plan.isDue?.(payload) ?? true);
    if (!isDue) return { answer: plan.answer?.(event) ?? {} };
    // Before a tool call the host shows plugins the call alone, which is the scenario's own.
    const laid = event === 'PreToolUse' ? {} : overlay(essential, payload);
    Object.assign(this.#begin(), { payload: { ...payload, ...laid }, laid });
    return hooksAreOff ? this.#leave({}) : { lay: laid };
  }

  #leave(result: Fields): Ruling {
    this.#begin().result = result;
    this.#settle();
    // The host would save `updatedPermissions` in the user's settings.
    const decision = result.decision ? { ...Object(result.decision), updatedPermissions: undefined } : undefined;
    return { answer: { ...(result.block === undefined && this.#rules.plan.fallback), ...result, decision } };
  }
}
