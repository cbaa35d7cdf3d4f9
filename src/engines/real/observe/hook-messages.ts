import { EVENTS } from '../../../claude/contract/events.ts';
import type { EventName } from '../../../claude/contract/payloads.ts';
import { hookResponses } from '../output-stream.ts';
import { conversationOf, type ModelRequest, textOf } from '../scripted-model.ts';
import type { Observation } from './observation.ts';

const PREFIXES = [
  /^\w+(:\S+)? hook error: /,
  /^(Agent|Prompt) hook condition was not met: /,
  /^Permission to use \S+ denied by plugins? [^:]+: /,
];

const INSTRUCTIONS = /Additional Instructions:\n(.*?)\n\nREMINDER: /s;

/** A hook's message without Claude Code's prefix. `labels` are the handlers as Claude Code names them. */
function withoutPrefix(text: string, labels: readonly string[]): string {
  const bare = PREFIXES.reduce((rest, frame) => rest.replace(frame, ''), text);
  const label = labels.find((name) => bare.startsWith(`[${name}]: `));
  return (label === undefined ? bare : bare.slice(label.length + 4)).trim();
}

const texts = (...values: unknown[]): string[] => values.flat().filter((value) => typeof value === 'string');

/** Claude Code escapes what looks like a tag of its own. */
const unescaped = (text: string): string => text.replaceAll('&lt;', '<').replaceAll('&gt;', '>');

/** Whether `text` fills the end of a line in `block`. A short reason would be found within any line by chance. */
function endsLineIn(block: string, text: string): boolean {
  const parts = block.split(text);
  return parts
    .slice(1)
    .some((rest, at) => /(^|[:>\n])\s*$/.test(parts[at]?.slice(-200) ?? '') && /^\s*?($|[\n<\]])/.test(rest));
}

/** Whether a text is in what Claude Code sent to the model. */
function isSent(requests: readonly ModelRequest[], text: string): boolean {
  const blocks = requests
    .flatMap(({ messages }) => messages.filter(({ role }) => role !== 'assistant'))
    .flatMap(({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content));
  return blocks.some((block) => {
    const sent = unescaped(textOf([block]));
    const isReply = block.type === 'tool_result' || sent.includes('<local-command-std');
    return isReply ? sent.includes(unescaped(text)) : endsLineIn(sent, unescaped(text));
  });
}

function recorded({ records }: Observation, type: string, field: string): unknown[] {
  return records.filter((record) => record.type === type).flatMap((record) => record[field]);
}

function reasonsIn(seen: Observation): string[] {
  const { result, check, callResult } = seen;
  const byModule = check ? check.rule === undefined && check.decision === 'deny' && check.reason : callResult?.deny;
  return texts(
    result.deny,
    result.block,
    recorded(seen, 'hook_blocking_error', 'blockingError').map((error) => Object(error).blockingError),
    Object(result.decision).message,
    result.permissionDecision === 'deny' && result.permissionDecisionReason,
    byModule,
    !seen.toolResults.at(-1)?.startsWith('Created worktree') && result.worktreePath,
  );
}

function contextIn(event: EventName, seen: Observation): string[] {
  const late = recorded(seen, 'async_hook_response', 'response').map(Object);
  const rewakes =
    seen.laterRequests.length > 0 ? hookResponses(seen.stream).filter((each) => each.exit_code === 2) : [];
  return texts(
    recorded(seen, 'hook_additional_context', 'content'),
    EVENTS[event].plainStdout === 'context' ? recorded(seen, 'hook_success', 'content') : [],
    EVENTS[event].plainStdout === 'instructions'
      ? INSTRUCTIONS.exec(seen.requests.map(conversationOf).join('\n'))?.[1]
      : [],
    seen.callResult?.context,
    seen.result.initialUserMessage,
    late.flatMap(({ hookSpecificOutput, systemMessage }) => [hookSpecificOutput?.additionalContext, systemMessage]),
    rewakes.map(({ stderr }) => stderr),
  );
}

/** The hooks' messages, by who received them. */
export function hookMessages(
  event: EventName,
  seen: Observation,
  labels: readonly string[],
): { claudeReads: string[]; userSees: string[] } {
  const { result, check, stream } = seen;
  const clean = (raw: string[]): string[] =>
    [...new Set(raw.map((text) => withoutPrefix(text, labels)))].filter(Boolean);
  const reachedModel = (text: string): boolean => isSent([...seen.requests, ...seen.laterRequests], text);
  const notices = stream.filter(({ type, subtype }) => !/^(control|hook_|init)/.test(subtype ?? type));
  // What a slash command prints is shown, and stays in the conversation too.
  const printed = notices.filter(
    (notice) => notice.type === 'result' || JSON.stringify(notice).includes('<local-command'),
  );
  const told = [notices, seen.stderr, recorded(seen, 'hook_non_blocking_error', 'stderr')];
  const wasShown = (text: string): boolean =>
    JSON.stringify(
      reachedModel(text) ? printed.map(({ result, message, content }) => [result, message?.content, content]) : told,
    ).includes(JSON.stringify(text).slice(1, -1));

  const reasons = clean(reasonsIn(seen));
  const asked = clean(
    texts(
      (check?.decision !== 'deny' && result.ask) ||
        (check?.decision === 'ask' && check.plugin !== undefined && check.reason),
      result.permissionDecision === 'ask' && result.permissionDecisionReason,
    ),
  );
  return {
    claudeReads: [...clean([...reasons, ...contextIn(event, seen)]).filter(reachedModel), ...asked],
    userSees: clean([
      ...reasons.filter(wasShown),
      ...asked,
      ...texts(
        recorded(seen, 'hook_system_message', 'content'),
        result.stopReason,
        recorded(seen, 'hook_stopped_continuation', 'message'),
      ),
    ]),
  };
}
