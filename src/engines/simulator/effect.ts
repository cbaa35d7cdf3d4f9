import type { Handler } from '../../claude/contract/handlers.ts';
import type { Verdict } from '../../claude/contract/outcome.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import type { Scenario } from '../../claude/contract/scenario.ts';

/** How a hook's process ended. A `CommandResult` is one. */
export interface Ending {
  status: 'exited' | 'missing' | 'timeout' | 'flooded' | 'error';
  exitCode: number | null;
  stdout: string;
  stderr: string;
  /** In words that follow "It", such as "did not finish in 5 s". */
  summary?: string;
  /** Whether a child in the background still held its output. */
  leftOutputOpen?: boolean;
}

/** The event and the handler that an answer belongs to. */
export interface Firing extends Pick<Scenario, 'isReported'> {
  event: EventName;
  /** Default: a plain command handler. */
  handler?: Handler;
  inPlugin?: boolean;
  /** Needed to check a rewritten input against its tool. */
  payload?: Readonly<Record<string, unknown>>;
}

/** What Claude Code makes of one handler's answer, before it merges it with the others. Texts are trimmed and never empty. */
export interface HandlerResult {
  verdict: Verdict;
  /** Why it blocks, asks or approves; or its feedback, on an event where a block stops nothing. */
  reason?: string;
  /** For Claude. */
  context: string[];
  /** Whether the context comes from the background, and so only with Claude's next request. */
  isLate?: boolean;
  /** The prompt that opens the session. Of several, the last one counts. */
  firstMessage?: string;
  /** For the user. */
  messages: string[];
  updatedInput?: Record<string, unknown>;
  /** Whether Claude Code refuses the call if this rewrite wins, since the tool cannot take it. */
  breaksInput?: boolean;
  /** What Claude reads in place of the tool's result. */
  toolOutput?: string[];
  worktreePath?: string;
  halted: boolean;
  /** Whether it could not start, timed out, crashed or gave an answer that Claude Code rejects. */
  failed: boolean;
  /** Each part of the answer that Claude Code drops or rejects: the cause, what Claude Code does, and the fix. */
  problems: string[];
}

export function effectOf(parts: Partial<HandlerResult> = {}): HandlerResult {
  return { verdict: 'none', context: [], messages: [], halted: false, failed: false, problems: [], ...parts };
}

/** The texts that say something, trimmed. */
export function nonEmpty(...texts: (string | false | undefined)[]): string[] {
  return texts.map((text) => String(text || '').trim()).filter(Boolean);
}

/** The explanation, unless one of these `validate` rules already gives the user the same one. */
export function unlessReported(
  { isReported, handler }: Firing,
  rules: string | readonly string[],
  text: string,
): string {
  return [rules].flat().some((rule) => isReported?.(rule, handler)) ? '' : text;
}

export function runsInBackground(handler: Handler | undefined): boolean {
  return handler?.type === 'command' && Boolean(handler.async || handler.asyncRewake);
}
