import folders from '../../tables/folders.json' with { type: 'json' };
import { parseFind } from '../shell/find.ts';
import type { Command } from '../shell/model.ts';
import { among, parseOptions } from '../shell/options.ts';
import { emptied, excerpt, SOMETHING } from '../shell/values.ts';
import { type Danger, type Guard, gravest, risky } from './danger.ts';
import type { ProtectedPaths } from './protected-paths.ts';

interface Deletion {
  targets: string[];
  recursive: boolean;
}

const RECURSES = /^(-r(ec\w*)?(:\$?true)?|(\/\/?[qf])*\/\/?s(\/[qf])*)$/i;

/** PowerShell's Remove-Item under its aliases, and cmd's `rd /s` and `del /s`. */
function windowsDeletion({ args, stdin }: Command): Deletion | undefined {
  if (args.some((arg) => /^-whatif$/i.test(arg))) return undefined;
  const targets = args.filter(
    (arg, at) =>
      !/^(-|(\/\/?[sqf])+$)/i.test(arg) && !/^-(erroraction|ea|exclude|include|filter)$/i.test(args[at - 1] ?? ''),
  );
  const given = targets.length ? targets : (stdin ?? '').split('\n').filter(Boolean);
  const narrowed = args.some((arg) => /^-(include|filter)$/i.test(arg));
  return {
    targets: narrowed ? given.map((target) => `${target}/${SOMETHING}`) : given,
    recursive: args.some((arg) => RECURSES.test(arg)),
  };
}

function deletionBy(command: Command): Deletion | undefined {
  const { program, args } = command;
  const isAlias = program === 'rm' && args.some((arg) => /^-(recurse|force|fo|whatif)$/i.test(arg));
  // Without /s or -Recurse, it removes only empty folders.
  if (among(program, 'rd rmdir') && !args.some((arg) => RECURSES.test(arg))) return undefined;
  if (isAlias || among(program, 'remove-item ri del erase rd rmdir')) return windowsDeletion(command);
  if (among(program, 'rm grm unlink shred rimraf')) {
    const { operands, has, hasLong } = parseOptions(args, program === 'shred' ? '-n -s' : '');
    return has('--help --version')
      ? undefined
      : { targets: operands, recursive: program === 'rimraf' || has('-r -R') || hasLong('--recursive') };
  }
  if (program === 'find') {
    const { found, deletes } = parseFind(args);
    return deletes ? { targets: found, recursive: true } : undefined;
  }
  return undefined;
}

function judge(
  command: Command,
  target: string,
  recursive: boolean,
  protectedPaths: ProtectedPaths,
): Danger | undefined {
  const { zone, path, label } = protectedPaths.locate(command, target);
  if (zone === 'ours' || (zone === 'in-history' && path.match(folders.gitLeftover))) return undefined;
  const instead = 'Delete only the files you mean, by name, inside the project or a temporary folder.';
  if (zone === 'in-history') return risky(`delete ${label}`, 'Use the git command made for the job.');
  if (recursive) return { level: zone === 'outside' ? 'risky' : 'never', would: `delete ${label}`, instead };
  if (/(^|\/)\*$/.test(target)) return risky(`delete every file in ${label}`, instead);
  return protectedPaths.isKept(path) ? risky(`delete ${label}`, instead) : undefined;
}

/** `rm -rf "$OUT"/*` is as bad as `rm -rf /*` when nothing sets OUT. */
function judgeIfEmpty(command: Command, target: string, protectedPaths: ProtectedPaths): Danger | undefined {
  const [bare, cwd] = [emptied(target), emptied(command.cwd)];
  if (bare === '' || (bare === target && cwd === command.cwd)) return undefined;
  const danger = judge({ ...command, cwd }, bare, true, protectedPaths);
  if (danger?.level !== 'never') return undefined;
  return risky(
    `${danger.would} if the unknown part of ${excerpt(bare === target ? command.cwd : target)} is empty`,
    'Write the path out, or use ${NAME:?} so that an empty variable stops the command.',
  );
}

/** Commands that destroy a folder by another name: moving it away, or mirroring something else over it. */
function displacement(command: Command, protectedPaths: ProtectedPaths): Danger | undefined {
  const { program, args } = command;
  if (!among(program, 'mv move-item move rsync')) return undefined;
  const isMove = program !== 'rsync';
  const { operands, has, flags } = parseOptions(args, '-e -t -f --exclude --include --filter --exclude-from');
  const mirrors = flags.some(({ name }) => name.startsWith('--del')) && !has('-n --dry-run');
  const [source = '', destination = ''] = operands.slice(-2);
  const targets = isMove
    ? operands.slice(0, -1)
    : mirrors && /\/\.?$/.test(source) && !/^[^/]{2,}:/.test(destination)
      ? [destination]
      : [];
  return gravest(targets, (target) => {
    const { zone, label } = protectedPaths.locate(command, target);
    const harmless = isMove && destination !== '/dev/null' && target.includes('*') && zone !== 'vital';
    if (harmless || !among(zone, 'vital project history')) return undefined;
    return isMove
      ? risky(`move ${label} away`, 'Move only the files you mean.')
      : risky(`delete whatever the source lacks from ${label}`, 'Run it with --dry-run first, or without --delete.');
  });
}

export const deletes: Guard = (command, protectedPaths) => {
  const deletion = deletionBy(command);
  if (!deletion) return displacement(command, protectedPaths);
  const { targets, recursive } = deletion;
  return gravest(targets.filter(Boolean), (target) => {
    const direct = judge(command, target, recursive, protectedPaths);
    return direct ?? (recursive || target.endsWith('*') ? judgeIfEmpty(command, target, protectedPaths) : undefined);
  });
};
