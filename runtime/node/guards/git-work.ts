// Git commands that lose local work.
import table from '../../tables/git.json' with { type: 'json' };
import { type Command, gitFolder } from '../shell/model.ts';
import { among, entryFor, gitSubcommand, type Options, parseOptions } from '../shell/options.ts';
import { type Guard, risky } from './danger.ts';
import type { ProtectedPaths } from './protected-paths.ts';

function replacesFiles(subcommand: string, { hasLong, operands, dashesAt }: Options): boolean {
  // Taking one side of a conflict in named files loses nothing that the other side does not still hold.
  if (hasLong('--ours --theirs') && !operands.includes('.')) return false;
  if (subcommand === 'restore' || hasLong('--pathspec-from-file')) return true;
  if (dashesAt !== undefined) return operands.length > dashesAt;
  // `git checkout X` takes a branch or a path.
  return operands.length > 1 || Boolean(operands[0]?.toLowerCase().match(table.looksLikePath));
}

function isInThrowaway(command: Command, own: Options, protectedPaths: ProtectedPaths): boolean {
  if (command.remote || own.has('--git-dir --work-tree') || /GIT_(DIR|WORK_TREE)=/.test(command.text)) return false;
  return protectedPaths.isThrowaway(gitFolder(command, own));
}

export const gitWork: Guard = (command, protectedPaths) => {
  if (command.program !== 'git') return undefined;
  const { own, subcommand, rest } = gitSubcommand(command.args);
  const options = parseOptions(rest, entryFor(table.valued, subcommand));
  const rule = table.rules.find(
    ({ subcommands, needs = [], unless = '', with: pattern, files }) =>
      among(subcommand, subcommands) &&
      needs.every(options.hasLong) &&
      !options.hasLong(unless) &&
      (!pattern || rest.join(' ').match(pattern)) &&
      (!files || replacesFiles(subcommand, options)),
  );
  if (!rule || options.has('-h --help') || isInThrowaway(command, own, protectedPaths)) return undefined;
  const { would, instead } = table.losses[rule.loss as keyof typeof table.losses];
  return risky(would, instead);
};
