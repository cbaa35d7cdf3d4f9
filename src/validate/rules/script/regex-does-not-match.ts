import type { Command, Pattern } from '../../../analysis/facts.ts';
import { textAt } from '../../../analysis/source-positions.ts';
import { literal } from '../../../analysis/values.ts';
import type { Problem } from '../../rule.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const CLASSES: Record<string, string> = {
  s: '[[:space:]]',
  S: '[^[:space:]]',
  d: '[0-9]',
  w: '[[:alnum:]_]',
  W: '[^[:alnum:]_]',
};

const escapeIn = (text: string, letters: string): string | undefined =>
  [...text.matchAll(/\\(.)/g)].find(([, letter = '']) => letters.includes(letter))?.[1];

const instead = (letter: string): string => `Write ${CLASSES[letter] ?? '(^|[^[:alnum:]_]) or ([^[:alnum:]_]|$)'}.`;

function inBash(text: string): string | undefined {
  const letter = escapeIn(text.replace(/"[^"]*"|'[^']*'/g, ''), 'bsSdwW');
  if (letter)
    return `After =~, bash takes \\${letter} for the letter ${letter}, so this does not match what it is meant to. ${instead(letter)}`;
  const isQuoted = /^("[^"]*"|'[^']*')$/.test(text) && /\.[*+]|\\[sbw.]|\[\[:|^.\^|\w\|\w|\w\$.$/.test(text);
  return isQuoted
    ? 'Quotes after =~ make bash search for this very text, not for a pattern. Put the pattern in a variable, and use that unquoted.'
    : undefined;
}

function inPosix({ text, dialect }: Pattern): string | undefined {
  const tool = dialect === 'posix' ? 'bash' : 'grep';
  if (escapeIn(text, 'd')) return `${tool} has no \\d, so this does not match digits. ${instead('d')}`;
  const group = /(?<!\\)\(\?(?:[:!=i]|<[!=])/.exec(text)?.[0];
  if (group)
    return `${tool} has no ${group}…), so this pattern does not match. Use plain groups${group === '(?i' ? ' and grep -i' : ''}.`;
  const isExtended = /(?<!\\)(\\s|\]\])\+|[\w*+)$](?<!\\)\|(?!\s|(ba|z)?sh\b|\.\*|\\s|\[)[\w(^\\>-]/.test(
    text.replace(/\[[^[\]]*\]/g, '[]'),
  );
  return dialect === 'basic' && isExtended
    ? 'Without -E, grep takes | and + for plain characters, so this does not match. Write grep -E.'
    : undefined;
}

function inString({ text, at }: Pattern): string | undefined {
  if (text.includes('\b'))
    return 'In this string \\b is a backspace, not a word boundary, so the pattern never matches. Use a raw string or a regex literal, or write \\\\b.';
  const letter = /\.[cm]?[jt]s$/.test(at.in.file) && escapeIn(textAt(at), 'sSdwW');
  return letter && !text.includes('\\')
    ? `In a JavaScript string \\${letter} is just ${letter}, so the pattern does not match. Use a regex literal, or write \\\\${letter}.`
    : undefined;
}

const GREP_OPTION =
  /^--(after|basic|before|binary|byte|colou?r|context|count|de|dir|ex|file|fixed|help|ignore|in|label|line|max|no-(f|m|i|g)|null|only|perl|quiet|re[cg]|silent|text|version|with|word)/;

/** A word with two dashes that is none of grep's options is meant as the pattern. */
function optionAsPattern(command: Command): Pattern[] {
  const words = /^e?grep$/.test(command.name) ? command.args.map((arg) => literal(arg) ?? '') : [];
  const text = words.find((word) => /^(--|-[a-zA-Z]*e$)/.test(word) && !GREP_OPTION.test(word));
  return text && /^--./.test(text) ? [{ ...command, text, dialect: 'option' }] : [];
}

function faultOf(pattern: Pattern): Omit<Problem, 'at'> | undefined {
  const { text, dialect } = pattern;
  if (dialect === 'part') return undefined;
  if (dialect === 'option')
    return { message: `grep takes ${text} for an option and fails, so this does not match. Put -e before it.` };
  if (dialect === 'plain')
    return {
      message: `In [ … ], and in quotes, the * of ${text} is a plain character, so this does not match. Use case, or [[ … ]] with the * unquoted.`,
    };
  const message = dialect === 'bash' ? inBash(text) : dialect === 'string' ? inString(pattern) : inPosix(pattern);
  const letter = dialect === 'posix' && escapeIn(text, 'bsSwW');
  if (message || !letter) return message ? { message } : undefined;
  const severity = process.platform === 'darwin' ? 'warning' : 'info';
  return { message: `bash on macOS has no \\${letter}, so this does not match there. ${instead(letter)}`, severity };
}

export const regexDoesNotMatch = scriptRule({
  id: 'regex-does-not-match',
  summary: 'A regular expression uses syntax that its language reads differently.',
  explanation:
    'The test is then false for the very input that it is meant to catch. After `=~`, bash has no `\\b`, `\\s` or `\\d`, and quotes make a pattern plain text, as `[ … ]` does a `*`. `grep` has no `\\d` or `(?:`, and without `-E` no `|` or `+`. In an ordinary Python or JavaScript string, `\\b` is a backspace.',
  bad: shellGuard(shellScript(undefined, '[[ $command =~ \\bdeploy\\b ]]')),
  good: shellGuard(shellScript(undefined, '[[ $command =~ (^|[[:space:]])deploy ]]')),
  *judge({ facts }) {
    const mistaken = facts.patterns.some(({ dialect }) => dialect === 'option')
      ? []
      : facts.commands.flatMap(optionAsPattern);
    for (const pattern of [...facts.patterns, ...mistaken]) {
      const fault = faultOf(pattern);
      if (fault) yield { at: pattern.at, ...fault };
    }
  },
});
