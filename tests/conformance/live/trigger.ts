import type { Verdict } from '../../../src/claude/contract/outcome.ts';
import type { Control, ControlRequest } from '../../../src/engines/real/control-protocol.ts';
import type { StreamMessage } from '../../../src/engines/real/output-stream.ts';
import type { ModelReply, ModelRequest } from '../../../src/engines/real/scripted-model.ts';
import type { Files, TrialProject } from '../trial.ts';

/** A running host. */
export interface Live {
  control: Control;
  /** One turn, in which the model gives these replies and then says "Done." */
  turn(prompt: string, ...steps: ModelReply[]): Promise<void>;
  /** Forgets the session so far, which only prepared the event. */
  begin(): void;
  /** Waits for an event that comes in the background. `nudge` is repeated meanwhile. */
  fired(nudge?: () => void): Promise<void>;
}

/** What Claude Code was seen to do. */
export interface Facts {
  /** The conversation's requests, without those of prompt and agent handlers. */
  requests: ModelRequest[];
  stream: StreamMessage[];
  /** What Claude Code asked of its user: permission, or input for an MCP server. */
  questions: ControlRequest[];
  toolResults: { text: string; isError: boolean }[];
  /** Why the first turn ended, in Claude Code's word. */
  ending?: unknown;
}

/** How to make Claude Code fire one event by itself, and how to tell from its effects what the hooks decided. */
export interface Trigger {
  run(live: Live): Promise<void>;
  args?: string[];
  env?: Record<string, string>;
  files?: Files;
  usesMcp?: true;
  /** Whether permission prompts wait for ever. Default: they are answered at once. */
  keepsAsking?: true;
  /** Whether Claude Code can fire the event again in the same session. */
  repeats?: true;
  /** Whether a hook's approval leaves no trace, since nothing would have asked. */
  hidesApproval?: boolean;
  /** Default: `none`. */
  verdict?(facts: Facts): Verdict;
}

export type TriggerFactory = (project: TrialProject, payload: Record<string, unknown>) => Trigger;

export const PROMPT = 'Go on.';
export const blockIf = (isStopped: boolean): Verdict => (isStopped ? 'block' : 'none');
export const bash = (command: string, description?: string): ModelReply => ({
  tool: 'Bash',
  input: { command, description },
});
