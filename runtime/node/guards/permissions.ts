import { among, parseOptions } from '../shell/options.ts';
import { emptied } from '../shell/values.ts';
import { type Guard, gravest, risky } from './danger.ts';

const OPENS_TO_ALL = /^0?[0-7]{2}[2367]$|(^|,)[ugo]{0,2}[ao][ugo]{0,2}[+=][rxX]{0,2}w/;
/** On a whole tree, these keep the owner out of the folders. */
const LOCKS_OUT = /^0?[0-6][0-7]{0,2}$|(^|,)[ua]?-[wx]{0,2}[rx]/;

export const permissions: Guard = (command, protectedPaths) => {
  if (!among(command.program, 'chmod chown chgrp setfacl')) return undefined;
  // `chmod -x file` has a mode where a flag would stand.
  const { operands, has, hasLong } = parseOptions(command.args.map((arg) => (/^-[rwx]+$/.test(arg) ? `a${arg}` : arg)));
  const [mode = '', ...targets] = has('--reference -b') ? ['', ...operands] : operands;
  // `find -type f` goes through a tree too, but can leave the folders alone.
  const eachFound = among(command.parent?.program, 'find xargs');
  const recursive = has('-R') || hasLong('--recursive') || eachFound;
  const drastic = command.program === 'chmod' && (OPENS_TO_ALL.test(mode) || (!eachFound && LOCKS_OUT.test(mode)));
  const what = among(command.program, 'chown chgrp') ? 'owner' : 'permissions';
  const instead = `Change the ${what} of only the files that need it.`;
  return gravest(targets, (target) => {
    const { zone, label, path } = protectedPaths.locate(command, target);
    const personal = protectedPaths.fromHome(path) !== undefined;
    if (!recursive) {
      const system = (zone === 'vital' && !personal) || /^\/etc\/(passwd|shadow|sudoers)$/.test(path);
      return system && (drastic || what === 'owner') ? risky(`change the ${what} of ${label}`, instead) : undefined;
    }
    const would = `change the ${what} of everything in ${label}`;
    if (zone === 'vital' && !personal) return { level: 'never', would, instead };
    const ownRoot = label.startsWith('the whole project') || zone.endsWith('history');
    if (ownRoot) return drastic ? risky(would, instead) : undefined;
    if (zone !== 'ours') return command.remote && zone === 'outside' ? undefined : risky(would, instead);
    const ifEmpty = emptied(target) && protectedPaths.locate(command, emptied(target));
    return ifEmpty && ifEmpty.zone === 'vital'
      ? risky(`change the ${what} of everything in ${ifEmpty.label} if a variable is empty`, instead)
      : undefined;
  });
};
