// What only a running session knows, and writes to its transcript.
import { existsSync, readFileSync } from 'node:fs';
import { parseObject } from '../text.ts';

/** The last entry that has this key. Parsing every line would take seconds in a long session. */
function lastEntryWith(key: string, transcript: string): Record<string, unknown> | undefined {
  const bytes = existsSync(transcript) ? readFileSync(transcript) : Buffer.alloc(0);
  const at = bytes.lastIndexOf(`"${key}":`, bytes.lastIndexOf('\n'));
  return at < 0
    ? undefined
    : parseObject(bytes.toString('utf8', bytes.lastIndexOf('\n', at) + 1, bytes.indexOf('\n', at)));
}

/** The rules of the skills that were last in use. */
export const recordedSkillRules = (transcript: string): unknown[] =>
  [lastEntryWith('skillDenies', transcript)?.skillDenies].flat();

/** The session's further working directories, those from `/add-dir` too. */
export const recordedDirectories = (transcript: string): unknown[] =>
  [
    Object(lastEntryWith('additionalWorkingDirectories', transcript)?.attachment).snapshot
      ?.additionalWorkingDirectories,
  ].flat();
