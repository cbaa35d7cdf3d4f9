import type { Payload } from '../../src/claude/contract/payloads.ts';
import { redact } from './secrets.ts';
import { cleanStart } from './text.ts';

/** The input fields that say what a call was about. The others can hold a file's contents. */
export const LOGGED_FIELDS = [
  'command',
  'file_path',
  'notebook_path',
  'path',
  'pattern',
  'url',
  'query',
  'subagent_type',
  'skill',
];

/** A text as a log may keep it: redacted and short. */
export function loggable(text: string): string {
  return cleanStart(text, 500, redact);
}

/** A heredoc's body is usually a file's contents. */
function withoutHeredoc(command: string): string {
  const start = command.indexOf('<<');
  const body = start < 0 ? -1 : command.indexOf('\n', start);
  return body < 0 ? command : `${command.slice(0, body)} [cut]`;
}

/** The tool and the gist of its input, for a log. Empty on an event without a tool. */
export function callRecord(payload: Payload): { tool?: string; input?: Record<string, string> } {
  if (!('tool_input' in payload)) return {};
  const given: Readonly<Record<string, unknown>> = payload.tool_input;
  const entries = LOGGED_FIELDS.flatMap((field) => {
    const value = given[field];
    return typeof value === 'string' ? [[field, loggable(withoutHeredoc(value))]] : [];
  });
  return { tool: payload.tool_name, input: Object.fromEntries(entries) };
}
