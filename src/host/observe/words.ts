import type { EventName } from '../../contract/payloads.ts';
import { conversationOf } from '../scripted-model.ts';
import type { Observation } from './observation.ts';

const FRAMES = [
  /^\w+(:\S+)? hook error: /,
  /^(Agent|Prompt) hook condition was not met: /,
  /^Permission to use \S+ denied by plugins? [^:]+: /,
];

/** A hook's own words, without what the host puts before them. `labels` are the handlers as the host names them. */
function unframed(text: string, labels: readonly string[]): string {
  const bare = FRAMES.reduce((rest, frame) => rest.replace(frame, ''), text);
  const label = labels.find((name) => bare.startsWith(`[${name}]: `));
  return (label === undefined ? bare : bare.slice(label.length + 4)).trim();
}

const texts = (...values: unknown[]): string[] => values.flat().filter((value) => typeof value === 'string');

/** The hooks' texts, sorted by who was seen to get them. */
export function wordsOf(
  event: EventName,
  { result, check, callResult, records, requests, stream, stderr }: Observation,
  labels: readonly string[],
): { claudeReads: string[]; userSees: string[] } {
  const clean = (raw: string[]): string[] => [...new Set(raw.map((text) => unframed(text, labels)))].filter(Boolean);
  const recorded = (type: string, field: string): unknown[] =>
    records.filter((record) => record.type === type).flatMap((record) => record[field]);
  const blockingErrors = recorded('hook_blocking_error', 'blockingError').map((error) => Object(error).blockingError);
  const byModule = check ? check.rule === undefined && check.decision !== 'allow' && check.reason : callResult?.deny;
  const reasons = clean(
    texts(
      result.deny,
      result.block,
      blockingErrors,
      Object(result.decision).message,
      result.permissionDecisionReason,
      result.ask ? [] : byModule,
    ),
  );
  const context = clean(
    texts(
      recorded('hook_additional_context', 'content'),
      recorded('hook_success', 'content').filter(() => PLAIN.includes(event)),
    ),
  );
  const conversations = requests.map(conversationOf);
  const reachedModel = (text: string): boolean => conversations.some((conversation) => conversation.includes(text));

  const notices = stream.filter(({ subtype }) => subtype !== 'hook_response' && subtype !== 'init');
  const shown = JSON.stringify([
    notices.filter(({ type }) => !type.startsWith('control')),
    stderr,
    recorded('hook_non_blocking_error', 'stderr'),
  ]);
  const wasShown = (text: string): boolean => shown.includes(JSON.stringify(text).slice(1, -1));
  const asked = clean(texts(result.ask));
  return {
    claudeReads: [...[...reasons, ...context].filter(reachedModel), ...asked],
    userSees: clean([
      ...reasons.filter((text) => !reachedModel(text) && wasShown(text)),
      ...asked,
      ...texts(
        recorded('hook_system_message', 'content'),
        result.stopReason,
        recorded('hook_stopped_continuation', 'message'),
      ),
    ]),
  };
}

const PLAIN: readonly string[] = ['SessionStart', 'UserPromptSubmit', 'UserPromptExpansion', 'PostModelSwitch'];
