import type { EventName } from '../claude/contract/payloads.ts';

/** An everyday event, as people say it. */
export interface Moment {
  event: EventName;
  label: string;
  /** The words by which a description names it. */
  cue: RegExp;
}

export const MOMENTS: readonly Moment[] = [
  {
    event: 'SessionStart',
    label: 'When a session starts',
    cue: /session (start|begin|open)|(start|beginning) of (a|each|every|the) (new )?session|start-?up|(at|on) (launch|opening)|(it|claude) (starts|launches)|new session/,
  },
  {
    event: 'UserPromptSubmit',
    label: 'When I send a prompt',
    cue: /(each|every|my) (prompt|message)|\bi (send|submit|type|paste)/,
  },
  {
    event: 'PreToolUse',
    label: 'Before Claude runs a command or touches a file',
    cue: /before (\w+ ){0,3}(run|edit|writ|commit|push|tool|command)/,
  },
  { event: 'PermissionRequest', label: 'When Claude asks for permission', cue: /permission (prompt|request|dialog)/ },
  {
    event: 'PostToolUse',
    label: 'After Claude runs a command or edits a file',
    cue: /after (\w+ ){0,3}(edit|writ|chang|sav|tool|command)|on save|when(ever)? (\S+ ){1,4}(edit|writ|chang|sav|modif)/,
  },
  {
    event: 'PostToolUseFailure',
    label: 'When a command or a tool fails',
    cue: /(when|if)(ever)? (\w+ ){1,4}(fails|errors)/,
  },
  {
    event: 'Stop',
    label: 'When Claude finishes a turn',
    cue: /(end of|after) (each|every|the|a) (turn|response)|(claude|it|task)('s| is)? (finish|stop|done|complete)|before (finishing|stopping|ending)|turn (ends|is over)|\bit has finished/,
  },
  { event: 'SubagentStop', label: 'When a subagent finishes', cue: /sub-?agents? (finish|stop|end|is done|return)/ },
  {
    event: 'Notification',
    label: 'When Claude is waiting for me',
    cue: /needs (my )?(input|attention|me)|waiting|\bidle/,
  },
  { event: 'PreCompact', label: 'Before the conversation is compacted', cue: /before (\w+ ){0,3}compact/ },
  {
    event: 'SessionEnd',
    label: 'When a session ends',
    cue: /session (end|close|is over)|end of (a|each|every|the) session|\b(i|on) (quit|exit|close)|at the end\b(?! of)/,
  },
];

export function eventsNamedIn(description: string): EventName[] {
  const text = description.toLowerCase();
  return MOMENTS.filter(({ event, cue }) => description.includes(event) || cue.test(text)).map(({ event }) => event);
}
