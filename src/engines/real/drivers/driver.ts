import type { Skipped, Verdict } from '../../../claude/contract/outcome.ts';
import { shellWord } from '../../../support/shell-quote.ts';
import type { Control, Fields } from '../control.ts';
import type { Route } from '../loopback.ts';
import type { Observation } from '../observe/observation.ts';
import type { ModelReply, ToolCall } from '../scripted-model.ts';

/**
 * A tool that does nothing, added by Hookwright's plugin. Calling it triggers the events that follow a permission
 * check.
 */
export const CARRIER = 'HookwrightStandIn';
export const SERVER_PATH = '/mcp';
export const PLUGIN_NAME = 'hookwright-stand-in';

/** What to do with a setup call: run it, fake its success or failure, or send it to the permission prompt. */
export type Fate = 'run' | 'succeed' | 'fail' | 'ask';

/** A running Claude Code session, as a driver sees it. */
export interface Live {
  control: Control;
  /** One turn, in which the model gives these replies. */
  turn(prompt: string, steps?: readonly ModelReply[], extra?: Fields): Promise<void>;
  /** Registers a setup call. No other call is ever approved. */
  own(call: ToolCall, fate: Fate): ToolCall;
  /** Waits for an event that fires in the background. `nudge` is called repeatedly until it does. */
  fired(nudge?: () => void): Promise<void>;
}

/** How to make Claude Code fire one event. */
export interface Plan {
  play(live: Live): Promise<void>;
  args?: readonly string[];
  env?: Record<string, string>;
  /** Files to write into the scratch folder, whose `config/` is CLAUDE_CONFIG_DIR. */
  files?: Readonly<Record<string, unknown>>;
  /** Whether it needs slash commands or skills, which are otherwise off. */
  usesCommands?: true;
  /** Whether the event fires at startup, before `run` is called. */
  atStart?: true;
  /** An MCP server named `scenario`, and what the user answers when that asks for input. */
  server?: Route;
  userAnswer?: Fields;
  /** The model's answer to a request that offers no tools. */
  aside?: string;
  /** The one inline command of a skill that may run. */
  inlineCommand?: string;
  /** Leaves out Hookwright's ask rule, so that a setup call can reach auto mode's classifier. */
  withoutAskRule?: true;
  /** Picks the scenario's occurrence of the event. Default: the first. */
  isDue?(payload: Fields): boolean;
  /** The result for any other event, since those never reach the user's hooks. */
  answer?(event: string): Fields | undefined;
  /** Fields for the event's result that Claude Code needs, where no hook gave them. */
  fallback?: Fields;
  /** Default: `none`. */
  verdict?(seen: Observation): Verdict;
}

export interface Brief {
  /** The payload that hooks should get. */
  wanted: Fields;
  /** The run's temporary folder. */
  scratch: string;
}

export type Driver = (brief: Brief) => Plan | Skipped;

export const PROMPT = 'Go on.';

export const blockIf = (isStopped: boolean): Verdict => (isStopped ? 'block' : 'none');

/** The replies that run `steps` inside a subagent, if the payload is a subagent's. */
export function inAgent(
  live: Live,
  { agent_id, agent_type }: Fields,
  steps: readonly ModelReply[],
): readonly ModelReply[] {
  if (agent_id === undefined) return steps;
  const input = {
    description: 'Scenario',
    prompt: PROMPT,
    subagent_type: agentName(agent_type),
    run_in_background: false,
  };
  return [live.own({ tool: 'Agent', input }, 'run'), ...steps];
}

export const agentName = (type: unknown): string => String(type || 'general-purpose');

export function changeDirectory(live: Live, folder: unknown): Promise<void> {
  const command = `cd ${shellWord(String(folder))}`;
  return live.turn(PROMPT, [live.own({ tool: 'Bash', input: { command } }, 'run')]);
}
