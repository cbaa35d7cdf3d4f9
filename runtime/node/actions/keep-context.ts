import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Payload } from '../../../src/claude/contract/payloads.ts';
import { dataPath, writableDataPath } from '../data-files.ts';
import type { Place } from '../place.ts';
import { redact } from '../secrets.ts';
import { cleanStart } from '../text.ts';
import { activityIn } from './transcript.ts';
import { workDir } from './work-dir.ts';

const KEPT_PROMPTS = 5;
const KEPT_FILES = 30;

const nameFor = (input: Payload): string => `context-${String(input.session_id).replace(/[^\w-]/g, '_')}.md`;
const part = (heading: string, lines: string[]): string[] =>
  lines.length > 0 ? [`${heading}:\n${lines.join('\n')}`] : [];

/** Saves the user's latest requests, the files edited so far, and the start of each named file. */
export async function saveContext(input: Payload, place: Place, files: readonly string[]): Promise<undefined> {
  const { prompts, editedFiles } = activityIn(input.transcript_path);
  const parts = [
    ...part(
      'Latest requests, oldest first',
      prompts.slice(-KEPT_PROMPTS).map((prompt) => `- ${cleanStart(prompt, 800, redact)}`),
    ),
    ...part(
      'Files edited in this session',
      editedFiles.slice(-KEPT_FILES).map((file) => `- ${file}`),
    ),
    ...files.flatMap((name) => {
      const file = resolve(workDir(place), name);
      return existsSync(file) ? part(name, [cleanStart(readFileSync(file, 'utf8').trim(), 3000, redact)]) : [];
    }),
  ];
  if (parts.length > 0) writeFileSync(writableDataPath(place, nameFor(input)), parts.join('\n\n'), { mode: 0o600 });
}

/** Takes what `saveContext` saved in this session. */
export function savedContext(input: Payload, place: Place): string | undefined {
  const file = dataPath(place, nameFor(input));
  if (!existsSync(file)) return undefined;
  const text = readFileSync(file, 'utf8');
  rmSync(file, { force: true });
  return text;
}
