import type { CaseEvent } from '../../cases/case-schema.ts';
import { eventOf } from '../../cases/case-to-scenario.ts';
import { eventNamed, eventOfPayload, parsePayloadText, payloadText } from '../../cases/payload-file.ts';
import { UserError } from '../../support/user-error.ts';

export interface StepFlags
  extends Pick<CaseEvent, 'bash' | 'write' | 'edit' | 'read' | 'content' | 'prompt' | 'error' | 'cwd'> {
  event?: string;
  payload?: string;
  result?: string;
  modelDenies?: string;
  httpStatus?: number;
  httpBody?: string;
  mcpText?: string;
}

function repliesOf({ modelDenies, httpStatus, httpBody, mcpText }: StepFlags): CaseEvent['replies'] {
  const replies = {
    ...(modelDenies !== undefined && { model: { ok: false, reason: modelDenies } }),
    ...((httpStatus ?? httpBody) !== undefined && { http: { status: httpStatus, body: httpBody } }),
    ...(mcpText !== undefined && { mcp: { text: mcpText } }),
  };
  return Object.keys(replies).length > 0 ? replies : undefined;
}

/** The event that the flags of `try` describe, in the words of a case. */
export function stepOf(flags: StepFlags): CaseEvent {
  const { bash, write, edit, read, content, prompt, result, error, cwd } = flags;
  const payload = flags.payload === undefined ? undefined : parsePayloadText(flags.payload, payloadText(flags.payload));
  const event = eventOfPayload(payload ?? {}, flags.event === undefined ? undefined : eventNamed(flags.event));
  if (!event && (bash ?? write ?? edit ?? read ?? prompt) === undefined) {
    throw new UserError(
      payload
        ? `${flags.payload} has no hook_event_name. Add it, or name the event with --event.`
        : 'Say what to try: --bash CMD, --write PATH, --prompt TEXT, --event NAME or --payload FILE.',
    );
  }
  if (content !== undefined && (write ?? edit) === undefined) throw new UserError('--content needs --write or --edit.');
  const step = { bash, write, edit, read, content, prompt, result, error, cwd, payload, replies: repliesOf(flags) };
  return { event: event ?? eventOf(step, []), ...step };
}
