import type { Payload } from '../../../src/claude/contract/payloads.ts';
import { callRecord, loggable } from '../call-record.ts';
import { appendRecord } from '../data-files.ts';
import type { Place } from '../place.ts';
import { activityIn } from './transcript.ts';

const MAX_FILES = 200;

/** Appends a line about the event to a file in .claude/hook-data. It holds no secret and no file's contents. */
export function log(input: Payload, place: Place, file: string, maxMegabytes: number): undefined {
  // After its first line, an error is the tool's output.
  const error = 'error' in input ? loggable(String(input.error).split('\n', 1)[0] ?? '') : undefined;
  const record = {
    session: input.session_id,
    event: input.hook_event_name,
    agent: input.agent_type,
    call: 'tool_use_id' in input ? input.tool_use_id : undefined,
    ...callRecord(input),
    error,
  };
  appendRecord(place, file, record, maxMegabytes);
}

/** Appends the session's totals to a file in .claude/hook-data. */
export async function summarise(input: Payload, place: Place, file: string): Promise<undefined> {
  const { prompts, editedFiles, ...totals } = activityIn(input.transcript_path);
  appendRecord(place, file, {
    session: input.session_id,
    event: input.hook_event_name,
    prompts: prompts.length,
    ...totals,
    editedFiles: editedFiles.slice(0, MAX_FILES).map(loggable),
  });
}
