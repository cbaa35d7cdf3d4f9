import type { Payload } from '../../src/claude/contract/payloads.ts';
import type { ProcessOutput } from './answer.ts';
import { errorSite } from './error-site.ts';
import { failsClosed, type Hook } from './hook.ts';
import { openAnswer } from './notice.ts';
import { isRepeatedStop } from './payload.ts';
import { hideSecrets } from './secret-checks.ts';
import { cleanStart, messageOf } from './text.ts';

/** The answer to the hook's own error. `payload` is absent when it could not be read. */
export function answerToFailure(hook: Hook, error: unknown, payload?: Payload): ProcessOutput {
  // An error for the user is about a command that the hook ran, not about its code.
  const site = !Object(error).isForUser && errorSite(error, hook);
  const cause = cleanStart(messageOf(error), 4000, hideSecrets).replace(/$/m, () => (site ? ` (${site})` : ''));
  const failure = `Hook ${hook.name} failed: ${cause}`;
  if (!failsClosed(hook) || (payload && isRepeatedStop(payload))) return openAnswer(failure, error, payload);
  const message = `${failure}\nIt blocks when it cannot decide. Tell the user; do not work around it.`;
  const events = payload ? [payload.hook_event_name] : Object.keys(hook.on);
  if (!events.every((event) => event === 'PermissionRequest'))
    return { exitCode: 2, stdout: '', stderr: `${message}\n` };
  // Exit 2 has no effect on this event.
  const hookSpecificOutput = { hookEventName: 'PermissionRequest', decision: { behavior: 'deny', message } };
  return { exitCode: 0, stdout: `${JSON.stringify({ hookSpecificOutput })}\n`, stderr: `${failure}\n` };
}
