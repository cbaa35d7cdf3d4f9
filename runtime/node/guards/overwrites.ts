// Commands that replace what a file outside the project holds.
import folders from '../../tables/folders.json' with { type: 'json' };
import { baseName } from '../paths.ts';
import type { Command } from '../shell/model.ts';
import { among, cmdletPaths, parseOptions } from '../shell/options.ts';
import { savedAs } from '../shell/output.ts';
import { isKnown } from '../shell/values.ts';
import { type Guard, gravest, risky } from './danger.ts';
import type { ProtectedPaths } from './protected-paths.ts';

const COPIERS = 'cp mv install ln';

function replacedBy(command: Command): string[] {
  const { program, args } = command;
  if (program === 'dd') return args.filter((arg) => arg.startsWith('of=')).map((arg) => arg.slice(3));
  if (among(program, 'curl wget')) return savedAs(command);
  if (among(program, 'set-content clear-content out-file'))
    return args.some((arg) => /^-(append|noclobber|whatif)$/i.test(arg)) ? [] : cmdletPaths(args);
  if (!among(program, `tee truncate ${COPIERS}`)) return [];
  const { operands, has, values } = parseOptions(args, program === 'truncate' ? '-s -r --size' : '-t -S -m -o -g');
  if (program === 'tee') return has('-a --append') ? [] : operands;
  if (program === 'truncate') return values('-s --size')[0]?.startsWith('+') ? [] : operands;
  if (has('-i -b -t --no-clobber --interactive --backup') || (program === 'ln' ? !has('-f --force') : has('-n')))
    return [];
  // The target may be a file or a folder.
  const target = operands.at(-1) ?? '';
  return operands.slice(0, -1).flatMap((source) => [target, `${target}/${baseName(source)}`]);
}

function isCopiedFirst(path: string, earlier: Command[], protectedPaths: ProtectedPaths): boolean {
  return earlier.some(
    (each) =>
      among(each.program, 'cp mv') &&
      protectedPaths.locate(each, parseOptions(each.args).operands[0] ?? '').path === path,
  );
}

export const overwrites: Guard = (command, protectedPaths, { commands }) => {
  if (command.remote) return undefined;
  const redirected = command.redirects.flatMap(({ path, replaces }) => (replaces ? path : []));
  return gravest([...redirected, ...replacedBy(command)], (target) => {
    if (/^\/(dev|proc|sys)\//.test(target) || !isKnown(target)) return undefined;
    const { zone, path, label } = protectedPaths.locate(command, target);
    if (zone !== 'outside' || !isKnown(path) || path.match(folders.output)) return undefined;
    if (`/${protectedPaths.fromHome(path) ?? path}`.match(folders.disposable)) return undefined;
    // Copying and downloading are how programs are installed and backups are renewed.
    const isCopy =
      among(command.program, `${COPIERS} curl wget`) &&
      !redirected.includes(target) &&
      !command.args.includes('/dev/null');
    const hasContent = (): boolean => protectedPaths.hasContent(path) ?? !isCopy;
    const loses =
      isCopy && path.match(folders.renewed)
        ? protectedPaths.isKept(path) && hasContent()
        : protectedPaths.isKept(path) || hasContent();
    if (!loses || isCopiedFirst(path, commands.slice(0, Math.min(commands.indexOf(command), 100)), protectedPaths))
      return undefined;
    return risky(`overwrite ${label}`, 'Append to it, edit the part that you mean, or copy it first.');
  });
};
