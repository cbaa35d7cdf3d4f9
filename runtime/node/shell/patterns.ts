// Command patterns, such as "git push --force". They are parsed as shell, so quotes, ~ and $HOME work in them.
import type { Place } from '../place.ts';
import { analyse } from './analyse.ts';
import { type Command, pathOf } from './model.ts';
import { among, gitSubcommand, parseOptions } from './options.ts';
import { unsealed } from './values.ts';
import { starMatches } from './wildcards.ts';

type Invocation = Pick<Command, 'program' | 'args' | 'cwd' | 'stdin'>;

const SYNONYMS = new Map([
  ['git --force', '-f'],
  ['rm --force', '-f'],
  ['rm --recursive', '-r'],
  ['rm -R', '-r'],
]);

/** `--name=value` becomes the flag `--name` and the operand `value`, so that both spellings compare equal. */
function split({ program, args }: Invocation): { flags: string[]; operands: string[] } {
  const words = args.flatMap((arg) => /^(--?\w[\w-]+)=(.*)$/s.exec(arg)?.slice(1) ?? [arg]).map(unsealed);
  // One dash before a long word is a long option, as in `-auto-approve` or `-delete`.
  const { flags, operands } = parseOptions(
    words.map((word) =>
      /^-[a-z][\w*-]{4}/i.test(word) && !among(program, 'rm git tar ls rsync curl nc') ? `-${word}` : word,
    ),
  );
  return { flags: flags.map(({ name }) => SYNONYMS.get(`${program} ${name}`) ?? name), operands };
}

export function parsePatterns(patterns: readonly string[], place: Place): Command[] {
  return patterns.flatMap((pattern) => analyse(pattern, place).commands.filter(({ parent, name }) => name && !parent));
}

/** Whether the command has at least what the pattern names: its flags anywhere, its operands in order. */
export function matchesLoosely(pattern: Command, command: Command): boolean {
  if (!starMatches(pattern.program, command.program)) return false;
  // `git stash push` and `git commit -m push` are no `git push`.
  const subcommand = pattern.program === 'git' && gitSubcommand(pattern.args).subcommand;
  if (subcommand && !starMatches(subcommand, gitSubcommand(command.args).subcommand)) return false;
  const [wanted, given] = [split(pattern), split(command)];
  const operands = wanted.operands.filter((word) => word !== '**');
  let matched = 0;
  for (const operand of given.operands) {
    const next = operands[matched];
    if (next !== undefined && starMatches(next, operand)) matched++;
  }
  return matched === operands.length && wanted.flags.every((flag) => given.flags.some((own) => starMatches(flag, own)));
}

/** Whether the command has what the pattern names and nothing more, unless the pattern ends in `**`. */
export function matchesExactly(pattern: Command, command: Invocation, place: Place): boolean {
  if (!starMatches(pattern.program, command.program)) return false;
  if (pattern.stdin !== undefined && pattern.stdin !== command.stdin) return false;
  const [wanted, given] = [split(pattern), split(command)];
  const open = wanted.operands.at(-1) === '**';
  const operands = open ? wanted.operands.slice(0, -1) : wanted.operands;
  const sameOperand = (word: string, at: number): boolean => {
    const operand = given.operands[at];
    if (operand === undefined) return false;
    // A relative path means one place, seen from the project's root, however the command gets there.
    if (/^\.\.?(\/|$)/.test(word))
      return starMatches(pathOf({ cwd: place.projectDir }, word), pathOf(command, operand));
    if (word.includes('*') && operand.split('/').includes('..')) return false;
    return starMatches(word.replace(/(.)\/$/, '$1'), operand.replace(/(.)\/$/, '$1'));
  };
  return (
    operands.every(sameOperand) &&
    wanted.flags.every((flag) => given.flags.some((own) => starMatches(flag, own))) &&
    (open ||
      (given.operands.length === operands.length &&
        given.flags.every((own) => wanted.flags.some((flag) => starMatches(flag, own)))))
  );
}
