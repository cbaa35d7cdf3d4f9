import { basename } from 'node:path';
import type { Payload } from '../../../src/claude/contract/payloads.ts';
import { terminal } from '../decisions.ts';
import type { Place } from '../place.ts';
import { runCommand } from '../run-command.ts';
import { redact } from '../secrets.ts';
import { cleanStart } from '../text.ts';

/** The texts are arguments of the script, never part of it. */
const APPLESCRIPT = 'on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run';

const oneLine = (text: string): string => cleanStart(text, 200, redact).replace(/\p{Cc}+/gu, ' ');

/** None while background agents work, since Claude resumes when they end. Background commands may never end. */
function messageFor(input: Payload): string | undefined {
  if ('message' in input) return String(input.message);
  if (input.hook_event_name !== 'Stop') return input.hook_event_name;
  const tasks = input.background_tasks ?? [];
  if (tasks.some(({ type }) => type === 'subagent' || type === 'workflow')) return undefined;
  return tasks.length > 0
    ? `Claude has paused. Background tasks still running: ${tasks.length}.`
    : 'Claude has finished.';
}

/** Shows the event's message on the desktop, or else has the terminal show it and ring. */
export async function notify(
  input: Payload,
  place: Place,
  method: 'desktop' | 'terminal',
): Promise<ReturnType<typeof terminal> | undefined> {
  const text = messageFor(input);
  if (text === undefined) return undefined;
  const title = oneLine(`Claude Code in ${basename(place.projectDir)}`);
  const message = oneLine(text);
  if (method === 'desktop') {
    const notifiers = { 'notify-send': ['--', title, message], osascript: ['-e', APPLESCRIPT, title, message] };
    for (const [program, args] of Object.entries(notifiers)) {
      if ((await runCommand(program, args, { timeoutSeconds: 4 })).ok) return undefined;
    }
  }
  return terminal(`\x1b]9;${title}: ${message}\x07\x07`);
}
