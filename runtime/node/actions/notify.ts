import { basename } from 'node:path';
import type { Payload } from '../../../src/claude/contract/payloads.ts';
import { terminal } from '../decisions.ts';
import { forUser } from '../notice.ts';
import type { Place } from '../place.ts';
import { runCommand } from '../run-command.ts';
import { redact } from '../secrets.ts';
import { cleanStart } from '../text.ts';

/** The texts are arguments of the script, never part of it. */
const APPLESCRIPT = 'on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run';

/** For macOS, and for the sound systems of Linux. */
const PLAYERS = {
  afplay: ['/System/Library/Sounds/Glass.aiff'],
  paplay: ['/usr/share/sounds/freedesktop/stereo/complete.oga'],
  'canberra-gtk-play': ['--id=complete'],
};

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

/** The title and the message, or nothing if there is no news. */
function noticeOf(input: Payload, place: Place): string[] {
  const text = messageFor(input);
  return text === undefined ? [] : [`Claude Code in ${basename(place.projectDir)}`, text].map(oneLine);
}

/** Shows the event's message on the desktop or plays a sound, or else has the terminal show it and ring. */
export async function notify(
  input: Payload,
  place: Place,
  method: 'desktop' | 'terminal' | 'sound',
): Promise<ReturnType<typeof terminal> | undefined> {
  const notice = noticeOf(input, place);
  if (notice.length === 0) return undefined;
  const desktop = { 'notify-send': ['--', ...notice], osascript: ['-e', APPLESCRIPT, ...notice] };
  for (const [program, args] of Object.entries({ desktop, sound: PLAYERS, terminal: {} }[method])) {
    if ((await runCommand(program, args as string[], { timeoutSeconds: 4 })).ok) return undefined;
  }
  return terminal(`\x1b]9;${notice.join(': ')}\x07\x07`);
}

/** Neither body lets the text mention anyone. */
const BODIES = {
  slack: (text: string) =>
    JSON.stringify({ text: text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;') }),
  discord: (content: string) => JSON.stringify({ content, allowed_mentions: { parse: [] } }),
  ntfy: (text: string) => text,
};

/** Posts the event's message to the address in an environment variable. The user is told if that fails. */
export async function postToChat(
  input: Payload,
  place: Place,
  service: keyof typeof BODIES,
  variable: string,
): Promise<undefined> {
  const text = noticeOf(input, place).join(': ');
  if (!text) return;
  const url = process.env[variable]?.trim() ?? '';
  if (!/^https?:\/\/[^\s"\\]+$/.test(url))
    throw forUser(new Error(`${variable} holds no http or https address. Export it before you start Claude Code.`));
  const type = service === 'ntfy' ? 'text/plain' : 'application/json';
  const args = ['-fsg', '-m', '8', '-K', '-', '-H', `Content-Type: ${type}`, '--data-raw', BODIES[service](text)];
  // The address is a secret, so it stays out of the list of processes.
  const result = await runCommand('curl', args, { timeoutSeconds: 9, input: `url = "${url}"\n` });
  if (!result.ok) throw forUser(new Error(`nothing reached ${service}: curl ${result.summary}. Check ${variable}.`));
}
