import type { Handler } from './handlers.ts';
import type { EventName } from './payloads.ts';

/** What stands in for the handlers that would need a model or a network. */
export interface Replies {
  /** The verdict of a prompt or agent handler. Default: ok. */
  model?: { ok: boolean; reason?: string };
  /** What an http handler's address answers. Default: 200 and no body. */
  http?: { status?: number; body?: string };
  /** What an mcp_tool handler's tool returns. Default: no text. */
  mcp?: { text?: string; isError?: boolean };
}

/** One event, as either engine takes it. */
export interface Scenario {
  event: EventName;
  /**
   * Payload fields, merged into the event's sample. `tool_response` or `error` scripts the tool's result, and an
   * absolute `cwd` is where Claude has moved to.
   */
  fields: Readonly<Record<string, unknown>>;
  /** Sent to hooks instead of the payload, to try a malformed one. Only the simulator can do that. */
  rawStdin?: string;
  replies?: Replies;
  /** Sends http handlers' requests to their real addresses, in place of `replies.http`. */
  contact?: boolean;
  /** A skill that has been invoked, so that the hooks in its frontmatter are live. An agent's follow `agent_type`. */
  skill?: string;
  /** Whether the user is shown a finding of this `validate` rule for the handler. The engine then does not repeat it. */
  isReported?(rule: string, handler?: Handler): boolean;
}
