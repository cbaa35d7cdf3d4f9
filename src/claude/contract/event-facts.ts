import type { HandlerType } from './handlers.ts';
import type { EventFields, EventName } from './payloads.ts';

export interface EventFacts<Event extends EventName = EventName> {
  /** When it fires, in words that complete "It runs …". */
  moment: string;
  /** The Claude Code version that brought it, where that is known. */
  since?: string;
  /** The payload field that a matcher is tested against. Without one, Claude Code ignores the matcher. */
  matcher?: { field: string; values?: readonly string[] };
  /** The event's own payload fields, with typical values. Paths are under /project. */
  sample: EventFields[Event];
  /** The event's own fields that the sample leaves out. */
  otherFields?: readonly string[];
  /**
   * Which base fields come too: `prompt_id` from "prompt", `permission_mode` from "mode", the model's from "model".
   * "request" has the model's without `permission_mode`.
   */
  base: 'session' | 'prompt' | 'mode' | 'request' | 'model';
  /** Whether exit 2 stops the action, and who then reads stderr. */
  exit2: { stops: boolean; reader: 'claude' | 'user' | 'nobody' };
  /** The keys that `hookSpecificOutput` may have besides `hookEventName`. Absent: the event has no such object. */
  outputKeys?: readonly string[];
  /** What becomes of plain stdout on exit 0. Absent: it is dropped. */
  plainStdout?: 'context' | 'path' | 'instructions';
  handlers: readonly HandlerType[];
  /** Seconds for a command, http or mcp_tool handler, where the event has its own default. */
  defaultTimeout?: number;
  /** Whether `if` is evaluated. Elsewhere a handler with `if` never runs. */
  ifRule?: true;
  /** Whether hooks get CLAUDE_ENV_FILE. */
  envFile?: true;
  /** Whether `onFailure: "block"` has no effect. */
  ignoresOnFailure?: true;
}
