// What a hook is about, in a form that can be compared with other hooks.
import { basename } from 'node:path';
import { unwrap } from '../../runtime/node/shell/wrappers.ts';

export interface Job {
  /** Two rules with the same words have the same job. */
  words: string;
  /** Likely to match the code of a hand-written hook with this job. */
  sign: RegExp;
}

const literal = (text: string): string => text.replace(/[^\w-]/g, '\\$&');
/** Between two words of a command: spaces, quotes, commas, or a pattern such as `\s+`. */
const GAP = String.raw`(?:\W|(?<=\\)[sb]|:space:){1,20}`;
const START = String.raw`(?:(?<![\w-])|\\b)`;
const phrase = (...words: string[]): string => `${START}${words.map(literal).join(GAP)}(?!\\w)`;

export const DESTROYING: Job = {
  words: 'destructive commands',
  sign: new RegExp(`${START}rm${GAP}-|${phrase('reset', '--hard')}`),
};
export const PUSHING: Job = { words: 'force pushes', sign: new RegExp(`${phrase('git', 'push')}|push.{0,20}--force`) };
export const DOWNLOADING: Job = { words: 'downloads run as scripts', sign: /(curl|wget).{0,60}\|.{0,30}sh\b/ };

export const blockingCommand = (command: string): Job => ({
  words: `\`${command}\``,
  sign: new RegExp(phrase(...command.trim().split(/\s+/))),
});

/** `prettier --write {file}` is known by its program, and `npm run test` by its task. */
export function runningCommand(command: string): Job {
  const words = command.trim().split(/\s+/);
  const inner = unwrap({ program: words[0] ?? '', args: words.slice(1), cwd: '/' });
  const [program = '', ...rest] = inner && 'argv' in inner ? inner.argv : words;
  const task = rest.slice(0, 2).filter((word) => /^\w[\w:-]*$/.test(word));
  return { words: `\`${command}\``, sign: new RegExp(phrase(basename(program), ...task)) };
}

function protectingGlob(glob: string): Job {
  const name = glob.split(/[*?]/).reduce((longest, part) => (part.length > longest.length ? part : longest));
  // `process.env` is no file, and a pattern may escape its dots.
  const sign = name.length > 2 ? `(?<!\\w)${literal(name).replaceAll('\\.', '\\\\?\\.')}(?!\\w)` : '(?!)';
  return { words: glob, sign: new RegExp(sign) };
}

export const protectingFiles = (globs: string[]): Job[] =>
  globs.filter((glob) => !glob.startsWith('!')).map(protectingGlob);
