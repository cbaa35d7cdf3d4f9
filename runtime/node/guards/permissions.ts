import { among, parseOptions } from '../shell/options.ts';
import { emptied } from '../shell/values.ts';
import { type Guard, gravest, risky } from './danger.ts';

/** Modes that open a whole tree to everyone, or lock its owner out of the folders. */
const DRASTIC_MODE =
  /^0?([0-7]{2}[2367]|[0-6][0-7]{0,2})$|(^|,)([ugo]{0,2}[ao][ugo]{0,2}[+=][rxX]{0,2}w|[ua]?-[wx]{0,2}[rx])/;

export const permissions: Guard = (command, territory) => {
  if (!among(command.program, 'chmod chown chgrp')) return undefined;
  // `chmod -x file` has a mode where a flag would stand.
  const { operands, has } = parseOptions(command.args.map((arg) => (/^-[rwx]+$/.test(arg) ? `a${arg}` : arg)));
  const [mode = '', ...targets] = has('--reference') ? ['', ...operands] : operands;
  const recursive = has('-R --recursive') || command.parent?.program === 'find';
  const drastic = command.program === 'chmod' && DRASTIC_MODE.test(mode);
  const what = command.program === 'chmod' ? 'permissions' : 'owner';
  const instead = `Change the ${what} of only the files that need it.`;
  return gravest(targets, (target) => {
    const { zone, label, path } = territory.locate(command, target);
    const personal = territory.fromHome(path) !== undefined;
    if (!recursive) {
      const system = (zone === 'vital' && !personal) || /^\/etc\/(passwd|shadow|sudoers)$/.test(path);
      return system && (drastic || what === 'owner') ? risky(`change the ${what} of ${label}`, instead) : undefined;
    }
    const would = `change the ${what} of everything in ${label}`;
    if (zone === 'vital' && !personal) return { level: 'never', would, instead };
    const ownRoot = label.startsWith('the whole project') || zone.endsWith('history');
    if (ownRoot) return drastic && command.parent?.program !== 'find' ? risky(would, instead) : undefined;
    if (zone !== 'ours') return command.remote && zone === 'outside' ? undefined : risky(would, instead);
    const ifEmpty = emptied(target) && territory.locate(command, emptied(target));
    return ifEmpty && ifEmpty.zone === 'vital'
      ? risky(`change the ${what} of everything in ${ifEmpty.label} if a variable is empty`, instead)
      : undefined;
  });
};
