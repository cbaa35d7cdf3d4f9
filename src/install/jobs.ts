// What a hook is about, in a form that can be compared with other hooks.
import { basename } from 'node:path';
import type { ResolvedRule } from '../spec/rules.ts';

export interface Job {
  /** Equal where two steps share the job. */
  words: string;
  /** What the code of a hand-written hook with this job is likely to hold. */
  sign: RegExp;
}

const literal = (text: string): string => text.replace(/[^\w-]/g, '\\$&');
/** Between two words of a command: spaces, quotes, commas, or a pattern such as `\s+`. */
const GAP = String.raw`(?:\W|(?<=\\)[sb]|:space:){1,20}`;
const START = String.raw`(?:(?<![\w-])|\\b)`;
const phrase = (...words: string[]): string => `${START}${words.map(literal).join(GAP)}(?!\\w)`;

const LAUNCHERS = /^(npx|bunx|uvx|(pnpm|yarn|bundle) exec|(uv|poetry|pdm) run) (--?\S+ )*/;
const DESTROYING: Job = {
  words: 'destructive commands',
  sign: new RegExp(`${START}rm${GAP}-|${phrase('reset', '--hard')}`),
};
const PUSHING: Job = { words: 'force pushes', sign: new RegExp(`${phrase('git', 'push')}|push.{0,20}--force`) };
const DOWNLOADING: Job = { words: 'downloads run as scripts', sign: /(curl|wget).{0,60}\|.{0,30}sh\b/ };

const blockedCommand = (command: string): Job => ({
  words: `\`${command}\``,
  sign: new RegExp(phrase(...command.trim().split(/\s+/))),
});

/** `prettier --write {file}` is known by its program, and `npm run test` by its task. */
function runCommand(command: string): Job {
  const [program = '', ...rest] = command.trim().replace(LAUNCHERS, '').split(/\s+/);
  const task = rest.slice(0, 2).filter((word) => /^\w[\w:-]*$/.test(word));
  return { words: `\`${command}\``, sign: new RegExp(phrase(basename(program), ...task)) };
}

function protectedFiles(glob: string): Job {
  const name = glob.split(/[*?]/).reduce((longest, part) => (part.length > longest.length ? part : longest));
  // `process.env` is no file, and a pattern may escape its dots.
  const sign = name.length > 2 ? `(?<!\\w)${literal(name).replaceAll('\\.', '\\\\?\\.')}(?!\\w)` : '(?!)';
  return { words: glob, sign: new RegExp(sign) };
}

/** What a step looks for or does. */
export function jobsOf({ conditions, action }: ResolvedRule): Job[] {
  const jobs = conditions.flatMap(({ name, argument }): Job[] => {
    if (name === 'dangerous') return [DESTROYING, PUSHING, DOWNLOADING];
    if (name === 'gitPush') return [PUSHING];
    if (name === 'pipesDownload') return [DOWNLOADING];
    if (name === 'secret') return [{ words: 'secrets', sign: /AKIA|ghp_|PRIVATE KEY|gitleaks|trufflehog|secretlint/ }];
    if (name === 'readOnly') return [{ words: 'read-only commands', sign: /behavior\W+allow/ }];
    if (name === 'fails') return [runCommand(argument.command)];
    if (name === 'runs') return argument.map(blockedCommand);
    if (name !== 'writes' && name !== 'reads') return [];
    return argument.filter((glob) => !glob.startsWith('!')).map(protectedFiles);
  });
  if (action.name === 'useRunner')
    jobs.push({ words: 'rewriting commands, where the slower of two rewriters wins', sign: /updatedInput/ });
  if (action.name === 'run') jobs.push(runCommand(action.argument));
  return jobs;
}
