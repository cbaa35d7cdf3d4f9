import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import type { Payload } from '../../../src/claude/contract/payloads.ts';
import { dataPath, writableDataPath } from '../data-files.ts';
import type { Place } from '../place.ts';

const KEPT_MS = 30 * 24 * 3600 * 1000;

/** True for only one of the calls with this key in a session or a subagent, even among parallel ones. */
export function isFirstTime(input: Payload, place: Place, key: string): boolean {
  const name = `once-${key}-${input.session_id}-${input.agent_id ?? ''}`.replace(/[^\w-]/g, '_').slice(0, 200);
  try {
    writeFileSync(writableDataPath(place, name), '', { flag: 'wx' });
    for (const each of readdirSync(dataPath(place, '.')).filter((file) => file.startsWith('once-')))
      if (Date.now() - statSync(dataPath(place, each)).mtimeMs > KEPT_MS) rmSync(dataPath(place, each));
  } catch (error) {
    // Where no record can be kept, acting again is better than never.
    return Object(error).code !== 'EEXIST';
  }
  return true;
}
