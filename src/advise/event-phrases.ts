import type { EventName } from '../claude/contract/payloads.ts';
import { EDIT, FINISH, QUIT, SHELL, START, WITH_FINISH, WITH_START } from './readings/vocabulary.ts';
import type { Vocabulary } from './terms.ts';

/** An everyday event, as people say it. */
export interface Moment {
  event: EventName;
  label: string;
  /** The words by which a description names it. */
  cue: RegExp;
  /** The words that go to name it. */
  words: Vocabulary;
}

const CALLS = `tool call use ${SHELL} ${EDIT}`;

export const MOMENTS: readonly Moment[] = [
  {
    event: 'SessionStart',
    words: `${START} ${WITH_START}`,
    label: 'When a session starts',
    cue: /session (start|begin|open)|(start|beginning) of (a|each|every|the) (new )?session|start-?up|(at|on) (launch|opening)|(it|claude|\bi) (starts?|launch(es)?|opens? (claude|a session))\b|new session/,
  },
  {
    event: 'UserPromptSubmit',
    words: 'prompt message send submit type before after',
    label: 'When I send a prompt',
    cue: /(each|every|my) (prompt|message)|\bi (send|submit|type|paste)/,
  },
  {
    event: 'PreToolUse',
    words: `before ${CALLS}`,
    label: 'Before Claude runs a command or touches a file',
    cue: /before (\w+ ){0,3}(run|edit|writ|commit|push|tool|command)/,
  },
  {
    event: 'PermissionRequest',
    words: 'permission prompt request dialog',
    label: 'When Claude asks for permission',
    cue: /permission (prompt|request|dialog)/,
  },
  {
    event: 'PostToolUse',
    words: `after ${CALLS}`,
    label: 'After Claude runs a command or edits a file',
    cue: /after (\w+ ){0,3}(edit|writ|chang|sav|tool|command)|(?<!before )(each|every) tool (call|use)|on save|when(ever)? (\S+ ){1,4}(edit|writ|chang|sav|modif)/,
  },
  {
    event: 'PostToolUseFailure',
    words: 'command tool call fail error',
    label: 'When a command or a tool fails',
    cue: /(when|if)(ever)? (\w+ ){1,4}(fails|errors)/,
  },
  {
    event: 'Stop',
    words: `${FINISH} ${WITH_FINISH}`,
    label: 'When Claude finishes a turn',
    cue: /(end of|after) (each|every|the|a) (turn|response)|(claude|\bit|task|you|\bagent|job|work)('s|'re| is| are| has)? (finish|stop|done|complete|wraps)|before (finishing|stopping|ending)|turn (ends|is over)|\bit has finished/,
  },
  {
    event: 'SubagentStop',
    words: 'subagent sub finish stop end done return after',
    label: 'When a subagent finishes',
    cue: /sub-?agents? (finish|stop|end|is done|return)/,
  },
  {
    event: 'Notification',
    words: 'input attention wait idle',
    label: 'When Claude is waiting for me',
    cue: /needs (my )?(input|attention|me)|waiting|\bidle/,
  },
  {
    event: 'PreCompact',
    words: 'before compact compaction conversation context',
    label: 'Before the conversation is compacted',
    cue: /before (\w+ ){0,3}compact/,
  },
  {
    event: 'SessionEnd',
    words: `session after ${QUIT}`,
    label: 'When a session ends',
    cue: /session (end|close|is over)|end of (a|each|every|the) session|\b(i|on|at) (quit|exit|close)|claude (exits|quits|closes)|at the end\b(?! of)/,
  },
];

export function eventsNamedIn(description: string): EventName[] {
  const text = description.toLowerCase();
  return MOMENTS.filter(({ event, cue }) => description.includes(event) || cue.test(text)).map(({ event }) => event);
}
