import type { HandlerType } from './handlers.ts';

export const VERDICTS = ['block', 'ask', 'defer', 'approve', 'none'] as const;

/** Whether the hooks stop the action. `none` leaves it to the permission rules. */
export type Verdict = (typeof VERDICTS)[number];

export const VERDICT_MEANINGS: Readonly<Record<Verdict, string>> = {
  block: 'the hooks stop the action',
  ask: 'the user is asked first',
  defer: 'the call is put off',
  approve: 'it goes ahead without a prompt',
  none: 'no hook stops it',
};

/** What became of one handler. */
export interface HandlerReport {
  /** The file that configures it, where the engine can tell. */
  source?: string;
  type: HandlerType | 'module';
  /** Its command line, address, tool or prompt. */
  handler: string;
  ran: boolean;
  /** Why it did or did not run. */
  why: string;
  /** Whether it could not start, timed out, crashed or gave an answer that Claude Code rejects. */
  failed: boolean;
  /** Where the result is probably not what its author meant: the cause, what Claude Code does, and the fix. */
  problems: string[];
  exitCode?: number | null;
  stdout?: string;
  stderr?: string;
  ms?: number;
  /** What the stand-in for an address, an MCP tool or the model was sent. */
  received?: string;
}

/** What happens when an event meets the configured hooks. Both engines give this. */
export interface Outcome {
  verdict: Verdict;
  /** The hooks' texts that reach the model, trimmed, without Claude Code's framing around them. */
  claudeReads: string[];
  userSees: string[];
  /** The tool's whole input, if a hook rewrote it. */
  updatedInput?: Record<string, unknown>;
  /** Whether a hook ended the turn, as `continue: false` does. */
  halted: boolean;
  /** What hooks wrote to CLAUDE_ENV_FILE, if anything. */
  envFile?: string;
  /** Set by the real engine on events where it keeps hooks' output to itself: `userSees` may then lack some. */
  outputUnseen?: true;
  handlers: HandlerReport[];
  /** What was skipped, stood in for or not verified. */
  notes: string[];
}

/** An engine's answer when it cannot fire a scenario. It is never a pass. */
export interface Skipped {
  skipped: string;
}
