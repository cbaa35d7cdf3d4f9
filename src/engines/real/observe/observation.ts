import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTranscript } from '../../../../runtime/node/transcript-reader.ts';
import type { JsonObject } from '../../../support/json.ts';
import type { StreamMessage } from '../output-stream.ts';
import { type ModelRequest, textOf } from '../scripted-model.ts';

/** What a mock received. `to` is the handler's URL, its `server/tool`, or its type. */
export interface Delivery {
  to: string;
  received: string;
}

/** A transcript's record of something that a hook did. */
export interface HookRecord extends JsonObject {
  type: string;
  hookEvent?: string;
  command?: string;
}

/** What Claude Code was seen to do, from the moment that the event fired. */
export interface Observation {
  /** The hooks' answers, as Claude Code merged them. */
  result: JsonObject;
  /**
   * For PreToolUse: Claude Code's permission verdict on the call, with the input that it judged, and the call's end.
   */
  check?: JsonObject;
  callResult?: JsonObject;
  noopToolRan: boolean;
  /** Whether no hook answered the permission prompt, so that Hookwright denied it. */
  promptRefused: boolean;
  /** The conversation's requests, without those of prompt and agent handlers. */
  requests: ModelRequest[];
  /** The model requests made after async hooks had ended. */
  laterRequests: ModelRequest[];
  stream: StreamMessage[];
  toolResults: string[];
  /** Why the turn ended: Claude Code's `terminal_reason`. */
  ending?: string;
  records: HookRecord[];
  deliveries: Delivery[];
  /** Whether an async hook outlasted the wait. */
  endedBackground: boolean;
  /** The entries of Claude Code's debug log. */
  log: string[];
  stderr: string;
  envFile: string;
}

export function toolResultsIn(stream: readonly StreamMessage[]): string[] {
  return stream
    .flatMap(({ message }) => (Array.isArray(message?.content) ? message.content : []))
    .flatMap(({ type, content }) => (type === 'tool_result' ? [textOf(content)] : []));
}

/** The files under `folder` whose names have this ending, in the order of their names. */
function filesEnding(folder: string, ending: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort() : [];
  return names.filter((name) => name.endsWith(ending)).map((name) => join(folder, name));
}

/** What hooks wrote to CLAUDE_ENV_FILE. */
export function readEnvFiles(configDir: string): string {
  const files = filesEnding(join(configDir, 'session-env'), '.sh');
  return files.map((file) => readFileSync(file, 'utf8')).join('');
}

export function readHookRecords(configDir: string): HookRecord[] {
  return filesEnding(join(configDir, 'projects'), '.jsonl')
    .flatMap((file) => Array.from(readTranscript(file), ({ entry }) => entry?.attachment as HookRecord | undefined))
    .flatMap((attachment) => (attachment?.type.includes('hook') ? [attachment] : []));
}
