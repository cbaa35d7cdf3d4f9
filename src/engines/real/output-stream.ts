import { parseObject } from '../../support/json.ts';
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

/** The objects in JSON Lines text. A line that is cut short, or is something else, is left out. */
export function jsonLines<Line>(text: string): Line[] {
  return text.split('\n').flatMap((line) => parseObject(line) ?? []) as Line[];
}

export function hookResponses(stream: readonly StreamMessage[]): HookResponse[] {
  return stream.filter((message): message is HookResponse => message.subtype === 'hook_response');
}
