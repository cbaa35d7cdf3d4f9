// Claude Code shows Claude two kinds of text that no hook can change: a file that the prompt mentions with @, and the
// changed lines of a file that Claude has written or printed. A halt only delays the second, and a blocked prompt drops it.
import { statSync, writeFileSync } from 'node:fs';
import type { Payload } from '../../../src/claude/contract/payloads.ts';
import masking from '../../tables/masking.json' with { type: 'json' };
import { dataPath, writableDataPath } from '../data-files.ts';
import { block, context, halt } from '../decisions.ts';
import { resolvePath } from '../paths.ts';
import type { Place } from '../place.ts';
import { findSecret } from '../secret-checks.ts';
import { parseObject } from '../text.ts';

type Batch = Payload<'PostToolBatch'>;
type Prompt = Payload<'UserPromptSubmit'>;
export type PromptAnswer = ReturnType<typeof block | typeof context> | undefined;
/** A file's time when it was last looked at, and what was then done about its key. */
type Followed = [time: number, done?: 'halted' | 'blocked'];

const MOST_FILES = 200;
const { messages } = masking;

function modified(file: string): number {
  try {
    return statSync(file).mtimeMs;
  } catch {
    return 0;
  }
}

function keyIn(file: string, place: Place): string | undefined {
  const kind = findSecret(place.read?.(file) ?? '');
  return kind && `${file} holds ${kind}`;
}

/** Lets `revise` change the session's record of the files whose changes Claude Code shows. */
function withFollowed<T>(input: Batch | Prompt, place: Place, revise: (files: Map<string, Followed>) => T): T {
  const name = `followed-${input.session_id}-${input.agent_id ?? ''}`.replace(/[^\w-]/g, '_').slice(0, 200);
  const saved = place.read?.(dataPath(place, name)) ?? '{}';
  const files = new Map(Object.entries(parseObject(saved) ?? {}) as [string, Followed][]);
  const result = revise(files);
  const state = JSON.stringify(Object.fromEntries([...files].filter(([, [time]]) => time > 0).slice(-MOST_FILES)));
  if (state !== saved) writeFileSync(writableDataPath(place, name), state);
  return result;
}

/** Brings the times up to date, and names the changed files that hold a key. */
function changedKeys(files: Map<string, Followed>, place: Place, done: 'halted' | 'blocked'): string {
  const keys = [...files].flatMap(([file, [time, before]]) => {
    const now = modified(file);
    const key = (now !== time || (before === 'halted' && done === 'blocked')) && keyIn(file, place);
    files.set(file, key ? [now, done] : [now]);
    return key || [];
  });
  return keys.join(', ');
}

export function checkAfterBatch(input: Batch, place: Place): ReturnType<typeof halt> | undefined {
  return withFollowed(input, place, (files) => {
    for (const { tool_name, tool_input } of input.tool_calls) {
      const { file_path, command } = Object(tool_input);
      const printed = String(command).match(masking.printing)?.[1]?.match(new RegExp(masking.word, 'g')) ?? [];
      for (const name of /^(Read|Write|Edit)$/.test(tool_name) ? [String(file_path)] : printed.slice(-MOST_FILES)) {
        const file = resolvePath(name, place);
        // Changes after a Read are not shown.
        files.delete(file);
        if (tool_name !== 'Read') files.set(file, [modified(file)]);
      }
    }
    const keys = changedKeys(files, place, 'halted');
    return keys ? halt(keys + messages.halted) : undefined;
  });
}

export function checkPrompt(input: Prompt, place: Place): PromptAnswer {
  const mentioned = [...input.prompt.matchAll(new RegExp(masking.mention, 'g'))]
    .slice(0, MOST_FILES)
    .map(([, quoted, bare]) => resolvePath(quoted ?? bare ?? '', place));
  const key = mentioned.map((file) => keyIn(file, place)).find(Boolean);
  if (key) return block(key + messages.mentioned);
  return withFollowed(input, place, (files) => {
    const untold = [...files].flatMap(([file, [, done]]) => (done === 'blocked' ? file : []));
    for (const file of mentioned) files.set(file, [modified(file)]);
    const keys = changedKeys(files, place, 'blocked');
    if (keys) return block(keys + messages.blocked);
    return untold.length > 0 ? context(untold.join(', ') + messages.told) : undefined;
  });
}
