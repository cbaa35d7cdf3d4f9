import { EVENTS } from '../../../claude/contract/events.ts';
import { PATTERN_SUBJECTS, parseRule } from '../../../claude/contract/if-rule.ts';
import { ifFault } from './invalid-if.ts';
import { handlerRule } from './support/config-rule.ts';
import { guardWith } from './support/examples.ts';
import { placeIn } from './support/walk-config.ts';

type Trap = readonly [sign: RegExp, message: string];

const REGEX = 'An "if" is not a regular expression: its only wildcard is *, and other signs count as text.';
const CHOICE = 'An "if" has no alternatives, so this is read as one text. Give each choice a handler of its own.';
const FIELD = 'An "if" cannot name a field of the input, so that name counts as text. Give the pattern alone.';

const COMMAND_TRAPS: readonly Trap[] = [
  [/^command\s*[:=](?!\*$)/, FIELD],
  [/^\^|\$$|\\[sbwd]|\.\+|\w\.\*\w|^\.\*|\w \.\*$|\[\^?\w[^\]]*\]/, `${REGEX} Write it like "Bash(git push *)".`],
  [/\{[^}]*,[^}]*\}|\w\|\w|\*, ?\w/, CHOICE],
  [
    /^[^"']*(\||&&|;|[<>])/,
    'Claude Code tests each command of a line apart, without its pipes and redirections, so this is never met. Match one command, and test the rest in the hook.',
  ],
  [/^(["']).*\1$/, 'The quotes in this pattern count as text. Remove them.'],
  [/:\*./, 'Only at the end does :* stand for the rest of a command; here the colon counts as text. Use a space.'],
  [/\*.*:\*$/, 'Before a closing :* the other * counts as text. End the pattern with a space and * instead.'],
  [/^[^*]*$/, 'Without a * this matches only the exact command, with no further arguments. End it with " *".'],
];

const PATH_TRAPS: readonly Trap[] = [
  [/^(file_|notebook_)?path\s*[:=]/, FIELD],
  [/\$\{?[A-Z]/, 'Variables are not expanded in an "if". Start the path with / for the top of the project.'],
  [/\{[^}]*,[^}]*\}|\||,\s*\*/, CHOICE],
  [/^\^|\$$|\\\.|\.\+|^\.\*\.\w/, `${REGEX} Write it like "Edit(src/**/*.ts)".`],
  [/^!/, 'An "if" cannot exclude paths, so this matches nothing. Test the path in the hook.'],
  [/:\*$/, 'The :* ending is for commands, and counts as text in a path. For a folder, write "src/**".'],
  [
    /^\/(Users|home|etc|tmp|var|opt)\//,
    'One leading / stands for the top of the project. For an absolute path, write //.',
  ],
  [
    /^\.(py|[jt]sx?|go|rs|md|json|sh)$/,
    'This matches only a file with exactly that name. For an extension, put * before it.',
  ],
];

const TRAPS = { command: COMMAND_TRAPS, path: PATH_TRAPS, text: [] };

export const ifPattern = handlerRule({
  id: 'if-pattern',
  summary: 'The pattern in an `if` does not mean what it seems to.',
  explanation:
    'A command pattern has one wildcard, `*`, and is tested against each command of a line apart. A path pattern follows `.gitignore`, with `/` for the top of the project and `//` for the root. Neither knows regular expressions, `{a,b}`, `|` or variables, so such a handler seldom or never runs.',
  bad: guardWith({ if: 'Bash(echo|printf *)' }),
  good: guardWith({ if: 'Bash(echo *)' }),
  *judge(configured) {
    const text = EVENTS[configured.event].ifRule && configured.handler.if;
    if (!text || ifFault(text)) return;
    const { tool, pattern } = parseRule(text);
    const traps = TRAPS[PATTERN_SUBJECTS.get(tool)?.as ?? 'text'];
    const message = pattern && traps.find(([sign]) => sign.test(pattern))?.[1];
    if (message) yield { at: placeIn(configured, 'if'), message };
  },
});
