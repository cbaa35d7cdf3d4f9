import { isToolEvent } from '../claude/contract/events.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { EDIT_TOOLS, READ_TOOLS, SHELL_TOOLS } from '../claude/contract/tools.ts';
import type { Conditions } from './schema.ts';

export type ConditionName = keyof Conditions;

interface ConditionFacts<Argument> {
  /** Completes "when …". */
  words(argument: Argument): string;
  /** What `{match}` then holds. */
  finds: string;
  /** Default: every event. */
  worksAt?(event: EventName): boolean;
  /** The tools that it is about, for the default matcher. */
  tools?: readonly string[];
  /** Whether it parses shell commands, and so tells the tools apart by itself. */
  parsesShell?: true;
  /** Whether the spec's `allow` list applies. */
  takesAllow?: true;
}

/** A list in a sentence, shortened if long. */
export function listed(items: readonly string[], last: string = 'or'): string {
  const shown = items.length > 5 ? [...items.slice(0, 4), `${items.length - 4} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${last} ${shown.at(-1)}` : shown.join('');
}

function globs(patterns: readonly string[]): string {
  const exceptions = patterns.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  return (
    listed(patterns.filter((glob) => !glob.startsWith('!'))) +
    (exceptions.length > 0 ? ` (not ${listed(exceptions)})` : '')
  );
}

const ON_COMMAND = {
  finds: 'the command',
  worksAt: isToolEvent,
  tools: SHELL_TOOLS,
  parsesShell: true,
  takesAllow: true,
} as const;
const ON_FILE = { finds: 'the file', worksAt: isToolEvent, takesAllow: true } as const;

export const CONDITIONS: { readonly [Name in ConditionName]: ConditionFacts<Conditions[Name]> } = {
  projectHas: { words: (names) => `the project has ${listed(names)}`, finds: 'the file' },
  path: { ...ON_FILE, words: (patterns) => `the file matches ${globs(patterns)}`, tools: EDIT_TOOLS },
  matches: { words: ({ field, pattern }) => `${field} matches /${pattern}/`, finds: 'the matching text' },
  lacks: {
    words: ({ field, sections }) => `${field} has no section ${listed(sections)}`,
    finds: 'the missing sections',
  },
  secret: {
    words: () => 'the new text holds a key or a token',
    finds: 'the kind of secret',
    worksAt: (event) => isToolEvent(event) || event.startsWith('UserPrompt'),
    tools: EDIT_TOOLS,
    takesAllow: true,
  },
  writes: {
    ...ON_FILE,
    words: (patterns) => `the call changes ${globs(patterns)}`,
    tools: [...SHELL_TOOLS, ...EDIT_TOOLS],
    parsesShell: true,
  },
  reads: {
    ...ON_FILE,
    words: (patterns) => `the call reads ${globs(patterns)}`,
    tools: [...SHELL_TOOLS, ...READ_TOOLS],
    parsesShell: true,
  },
  runs: {
    ...ON_COMMAND,
    words: (patterns) => `the command runs ${listed(patterns.map((pattern) => `\`${pattern}\``))}`,
  },
  gitPush: { ...ON_COMMAND, words: (kind) => (kind === 'force' ? 'the command force-pushes' : 'the command pushes') },
  pipesDownload: { ...ON_COMMAND, words: () => 'the command runs a download as a script' },
  dangerous: {
    ...ON_COMMAND,
    words: (level) =>
      level === 'never' ? 'the command destroys what nobody means to' : 'the command is legitimate but destructive',
    finds: 'what it would do, and what to do instead',
  },
  readOnly: {
    words: () => 'every part of the command only reads',
    finds: 'the command',
    worksAt: isToolEvent,
    tools: ['Bash'],
    parsesShell: true,
  },
  prints: { words: (command) => `\`${command}\` prints something`, finds: 'what it printed' },
  fails: {
    words: ({ command, skipUnchanged }) => `${skipUnchanged ? 'files have changed and ' : ''}\`${command}\` fails`,
    finds: 'the end of its output',
  },
};
