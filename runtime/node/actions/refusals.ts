// Only the transcript tells of every refusal. PostToolBatch does not mark one, and does not fire after the user's.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Payload } from '../../../src/claude/contract/payloads.ts';
import { callRecord, loggable } from '../call-record.ts';
import { appendRecord, dataPath } from '../data-files.ts';
import type { Place } from '../place.ts';
import { parseObject } from '../text.ts';
import { blocksOf, type Entry } from '../transcript-reader.ts';
import { isFirstTime } from './once.ts';

const bytesOf = (file: string): Buffer => (existsSync(file) ? readFileSync(file) : Buffer.alloc(0));

/** Parses only the lines that hold the text, since a transcript can be huge. */
function entriesWith(transcript: Buffer, text: string): Entry[] {
  const entries: Entry[] = [];
  for (let at = transcript.indexOf(text); at >= 0; ) {
    const end = transcript.indexOf('\n', at) + 1 || transcript.length;
    entries.push(parseObject(transcript.toString('utf8', transcript.lastIndexOf('\n', at) + 1, end)) ?? {});
    at = transcript.indexOf(text, end);
  }
  return entries;
}

/** The session's transcript, and those of its subagents. */
function transcriptsOf({ transcript_path: file }: Payload): string[] {
  if (!file) return [];
  const folder = join(file.replace(/\.jsonl$/, ''), 'subagents');
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return [file, ...names.filter((name) => name.endsWith('.jsonl')).map((name) => join(folder, name))];
}

const isRefusal = (entry: Entry): boolean =>
  Boolean(entry.toolDenialKind) || Object(entry.permissionDecision).decision === 'reject';

/** Appends a line for each refused call of the session that the log does not hold yet. */
export function logRefusals(
  input: Payload,
  place: Place,
  file: string,
  maxMegabytes: number,
  tools: RegExp = /^/,
): undefined {
  let logs: Buffer[] | undefined;
  for (const path of transcriptsOf(input)) {
    const transcript = bytesOf(path);
    const marked = ['"toolDenialKind":', '"decision":"reject"'].flatMap((mark) => entriesWith(transcript, mark));
    for (const [id, entry] of new Map(marked.filter(isRefusal).map((each) => [blocksOf(each)[0]?.tool_use_id, each]))) {
      logs ??= [file, `${file}.1`].map((name) => bytesOf(dataPath(place, name)));
      if (logs.some((log) => log.includes(`"call":"${id}"`))) continue;
      const call = entriesWith(transcript, `"id":"${id}"`)
        .flatMap(blocksOf)
        .find((block) => block.id === id);
      if (!call || !tools.test(String(call.name))) continue;
      // Hooks that run in the background can overlap.
      if (!isFirstTime(input, place, `${file}-${id}`)) continue;
      const text = blocksOf({ message: blocksOf(entry)[0] })[0]?.text ?? '';
      const record = {
        ...(typeof entry.timestamp === 'string' && { time: entry.timestamp }),
        session: input.session_id,
        event: 'Refused',
        call: id,
        ...callRecord({ tool_name: call.name, tool_input: Object(call.input) } as Payload),
        // After its first line, a reason can quote a file or a program's output.
        reason: loggable(String(text).split('\n', 1)[0] ?? ''),
      };
      appendRecord(place, file, record, maxMegabytes);
    }
  }
}
