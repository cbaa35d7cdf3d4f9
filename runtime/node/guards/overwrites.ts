// Commands that replace what a file outside the project holds.
import folders from '../../tables/folders.json' with { type: 'json' };
import type { Command } from '../shell/model.ts';
import { among, cmdletPaths, parseOptions } from '../shell/options.ts';
import { isKnown } from '../shell/values.ts';
import { type Guard, gravest, risky } from './danger.ts';

function replacedBy({ program, args }: Command): string[] {
  if (program === 'dd') return args.filter((arg) => arg.startsWith('of=')).map((arg) => arg.slice(3));
  if (among(program, 'set-content clear-content out-file'))
    return args.some((arg) => /^-(append|noclobber|whatif)$/i.test(arg)) ? [] : cmdletPaths(args);
  if (!among(program, 'tee truncate cp mv')) return [];
  const { operands, has, values } = parseOptions(args, program === 'truncate' ? '-s -r --size' : '-t -S');
  if (program === 'tee') return has('-a --append') ? [] : operands;
  if (program === 'truncate') return values('-s --size')[0]?.startsWith('+') ? [] : operands;
  return operands.length !== 2 || has('-n -i -b -t --no-clobber --interactive --backup') || operands[1]?.endsWith('/')
    ? []
    : operands.slice(1);
}

export const overwrites: Guard = (command, protectedPaths, { commands }) => {
  if (command.remote) return undefined;
  const redirected = command.redirects.flatMap(({ path, replaces }) => (replaces ? path : []));
  return gravest([...redirected, ...replacedBy(command)], (target) => {
    if (/^\/(dev|proc|sys)\//.test(target) || !isKnown(target)) return undefined;
    const { zone, path, label } = protectedPaths.locate(command, target);
    if (
      zone !== 'outside' ||
      !isKnown(path) ||
      `/${protectedPaths.fromHome(path) ?? path}`.match(folders.disposable) ||
      path.match(folders.output)
    )
      return undefined;
    // Copying is how programs are installed and backups are renewed.
    const isCopy =
      among(command.program, 'cp mv') && !redirected.includes(target) && !command.args.includes('/dev/null');
    if (!protectedPaths.isKept(path) && (isCopy || !protectedPaths.hasContent(path))) return undefined;
    const isSaved = commands
      .slice(0, Math.min(commands.indexOf(command), 100))
      .some(
        (earlier) =>
          among(earlier.program, 'cp mv') &&
          protectedPaths.locate(earlier, parseOptions(earlier.args).operands[0] ?? '').path === path,
      );
    return isSaved
      ? undefined
      : risky(`overwrite ${label}`, 'Append to it, edit the part that you mean, or copy it first.');
  });
};
