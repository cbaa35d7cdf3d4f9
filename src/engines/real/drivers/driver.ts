import type { Skipped, Verdict } from '../../../claude/contract/outcome.ts';
import type { JsonObject } from '../../../support/json.ts';
import { shellWord } from '../../../support/shell-quote.ts';
import type { Control } from '../control-protocol.ts';
import type { Route } from '../loopback.ts';
import type { Observation } from '../observe/observation.ts';
import type { ModelReply, ToolCall } from '../scripted-model.ts';
import type { CallHandling } from '../setup-calls.ts';

/**
 * A tool that does nothing, added by Hookwright's plugin. Calling it triggers the events that follow a permission
 * check.
 */
export const NOOP_TOOL = 'HookwrightNoOp';
export const SERVER_PATH = '/mcp';
export const PLUGIN_NAME = 'hookwright-interceptor';

/** A running Claude Code session, as a driver sees it. */
export interface DriverSession {
  control: Control;
  /** One turn, in which the model gives these replies. */
  turn(prompt: string, steps?: readonly ModelReply[], extra?: JsonObject): Promise<void>;
  /** Registers a setup call. No other call is ever approved. */
  setupCall(call: ToolCall, handling: CallHandling): ToolCall;
  /** Waits for an event that fires in the background. `nudge` is called repeatedly until it does. */
  fired(nudge?: () => void): Promise<void>;
}

/** How to make Claude Code fire one event. */
export interface EventPlan {
  /** Default: one turn. */
  trigger?(session: DriverSession): Promise<void>;
  /** Whether the event fires in the background, so that it is waited for after `trigger`. */
  firesLate?: true;
  args?: readonly string[];
  env?: Record<string, string>;
  /** Files to write into the scratch folder, whose `config/` is CLAUDE_CONFIG_DIR. */
  files?: Readonly<Record<string, unknown>>;
  /** Whether it needs slash commands or skills, which are otherwise off. */
  usesCommands?: true;
  /** Whether the event fires at startup, before `trigger` is called. */
  atStart?: true;
  /** An MCP server named `scenario`, and what the user answers when that asks for input. */
  server?: Route;
  userAnswer?: JsonObject;
  /** The model's answer to a request that offers no tools. */
  toollessReply?: string;
  /** The one inline command of a skill that may run. */
  inlineCommand?: string;
  /** Leaves out Hookwright's ask rule, so that a setup call can reach auto mode's classifier. */
  withoutAskRule?: true;
  /** Picks the scenario's occurrence of the event. Default: the first. */
  isTarget?(payload: JsonObject): boolean;
  /** The result for any other event, since those never reach the user's hooks. */
  answer?(event: string): JsonObject | undefined;
  /** Fields for the event's result that Claude Code needs, where no hook gave them. */
  fallback?: JsonObject;
  /** Default: `none`. */
  verdict?(seen: Observation): Verdict;
}

export interface DriverInput {
  /** The payload that hooks should get. */
  wanted: JsonObject;
  /** The run's temporary folder. */
  scratch: string;
}

export type Driver = (brief: DriverInput) => EventPlan | Skipped;

export const PROMPT = 'Go on.';

export const blockIf = (isStopped: boolean): Verdict => (isStopped ? 'block' : 'none');

/** The replies that run `steps` inside a subagent, if the payload is a subagent's. */
export function inAgent(
  session: DriverSession,
  { agent_id, agent_type }: JsonObject,
  steps: readonly ModelReply[],
): readonly ModelReply[] {
  if (agent_id === undefined) return steps;
  const input = {
    description: 'Scenario',
    prompt: PROMPT,
    subagent_type: agentName(agent_type),
    run_in_background: false,
  };
  return [session.setupCall({ tool: 'Agent', input }, 'run'), ...steps];
}

export const agentName = (type: unknown): string => String(type || 'general-purpose');

/** One turn, in which the model makes these setup calls and they really run. */
export function runSetup(session: DriverSession, ...calls: ToolCall[]): Promise<void> {
  const steps = calls.map((call) => session.setupCall(call, 'run'));
  return session.turn(PROMPT, steps);
}

export function changeDirectory(session: DriverSession, folder: unknown): Promise<void> {
  return runSetup(session, { tool: 'Bash', input: { command: `cd ${shellWord(String(folder))}` } });
}
