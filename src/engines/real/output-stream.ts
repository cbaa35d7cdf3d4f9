import type { ContentBlock } from './scripted-model.ts';

export const STREAM_ARGS = ['--print', '--output-format', 'stream-json', '--verbose', '--include-hook-events'];

/** One line of Claude Code's output. */
export interface StreamMessage {
  type: string;
  subtype?: string;
  message?: { content: string | ContentBlock[] };
  [field: string]: unknown;
}

/** How one hook ended. */
export interface HookResponse extends StreamMessage {
  hook_id: string;
  hook_event: string;
  stdout: string;
  stderr: string;
  exit_code?: number;
  outcome: 'success' | 'error' | 'cancelled';
}

export function hookResponses(stream: readonly StreamMessage[]): HookResponse[] {
  return stream.filter((message): message is HookResponse => message.subtype === 'hook_response');
}
