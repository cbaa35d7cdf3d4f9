import table from '../../tables/disks.json' with { type: 'json' };
import { type Command, pathOf } from '../shell/model.ts';
import { among, entryFor, parseOptions } from '../shell/options.ts';
import { excerpt, isKnown, shown } from '../shell/values.ts';
import { type Guard, risky } from './danger.ts';

interface Overwriter {
  prefix?: string;
  skip?: number;
  with?: string;
  unless?: string;
}

/** The arguments that a program overwrites, when they are disks. */
function overwritten(program: string, args: string[]): string[] {
  const entry = entryFor<Overwriter>(table.programs, program);
  if (!entry) return [];
  const { prefix, skip, with: needed, unless = '' } = entry;
  if (prefix) return args.filter((arg) => arg.startsWith(prefix)).map((arg) => arg.slice(prefix.length));
  const { operands, has } = parseOptions(args);
  return has(unless) || (needed && !args.some((arg) => arg.match(needed))) ? [] : operands.slice(skip);
}

function erasesVolume({ program, args }: Command): boolean {
  const start = [program, ...args.slice(0, 2)].join(' ').toLowerCase();
  return start.match(table.erasesVolume) !== null && !args.some((arg) => /^(--help|-whatif)$/i.test(arg));
}

export const disks: Guard = (command) => {
  const family = command.program.replace(/^(mkfs|newfs)[._].*/, '$1');
  const named = overwritten(family, command.args);
  const written = command.redirects.filter(({ writes }) => writes).map(({ path }) => path);
  const disk = [...named.map((arg) => pathOf(command, arg)), ...written].find(
    (path) => path.startsWith('/dev/') && path.match(table.device),
  );
  const instead = 'Work on an image file, or ask the user to run it after checking the device.';
  if (disk) return { level: 'never', would: `overwrite the disk ${excerpt(disk)}`, instead };
  if (erasesVolume(command)) return risky('erase a disk or volume', instead);
  const unnamed = named.find(
    (arg) =>
      !isKnown(arg) &&
      (/^\/dev\/|\$\{\w{0,20}(dev|device|disk|drive)\}$/i.test(shown(arg)) || among(family, 'mkfs wipefs blkdiscard')),
  );
  return unnamed ? risky(`overwrite ${excerpt(unnamed)}, which may be a disk`, instead) : undefined;
};
