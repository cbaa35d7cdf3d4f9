import { type Command, pathOf } from '../shell/model.ts';
import { among, entryFor, parseOptions } from '../shell/options.ts';
import { excerpt, isKnown, shown } from '../shell/values.ts';
import { type Guard, risky } from './danger.ts';

const DISK =
  /^\/dev\/((sd|hd|vd|xvd)[a-z*?[]|sd\uFDD0|(nvme|mmcblk|md|dm-|loop|r?disk|ada|da|nbd)[\d*?[\uFDD0]|(?!(?:fd|shm|pts|tcp|udp|mqueue|snd|input|bus|net|serial|dri|usb)\/)[\w-]+\/|(root|mem)$)/;

const operandsOf = (args: string[]): string[] => parseOptions(args).operands;
const unless = (flags: string) => (args: string[]) => (parseOptions(args).has(flags) ? [] : operandsOf(args));
const onlyWith = (words: RegExp) => (args: string[]) => (args.some((arg) => words.test(arg)) ? operandsOf(args) : []);

/** The arguments that each program overwrites, when they are disks. */
const OVERWRITTEN: Record<string, (args: string[]) => string[]> = {
  'dd dcfldd': (args) => args.filter((arg) => arg.startsWith('of=')).map((arg) => arg.slice(3)),
  'mkfs mke2fs mkswap mkdosfs mkntfs newfs blkdiscard shred wipe tee pvcreate pvremove': operandsOf,
  'cp ddrescue': (args) => operandsOf(args).slice(1),
  'fdisk gdisk cfdisk sfdisk': unless('-l --list -d --dump -s -J --json -V'),
  wipefs: (args) => (parseOptions(args).has('-a --all -o --offset') ? unless('-n --no-act')(args) : []),
  sgdisk: onlyWith(/^(-[Zzodn]|--(zap|clear|delete|new))/),
  parted: onlyWith(/^(mklabel|mktable|mkpart|rm|resizepart)\b/),
  cryptsetup: onlyWith(/^(luksFormat|luksErase|erase)$/),
  badblocks: onlyWith(/^-[a-z]{0,5}w/),
  hdparm: onlyWith(/^--security-erase/),
  nvme: onlyWith(/^(format|sanitize)$/),
  mdadm: onlyWith(/^--(zero-superblock|create)$/),
};

function erasesVolume({ program, args }: Command): boolean {
  const [action = ''] = args;
  if (args.includes('--help')) return false;
  if (program === 'diskutil')
    return /^(erase|zeroDisk|randomDisk|secureErase|partitionDisk|reformat)|^apfs (delete|erase)/i.test(args.join(' '));
  if (among(program, 'zpool zfs')) return action === 'destroy';
  return (
    among(program, 'lvremove vgremove format-volume clear-disk') || (program === 'format' && /^[a-z]:$/i.test(action))
  );
}

export const disks: Guard = (command) => {
  const family = command.program.replace(/^(mkfs|newfs)[._].*/, '$1');
  const named = entryFor(OVERWRITTEN, family)?.(command.args) ?? [];
  const written = command.redirects.filter(({ writes }) => writes).map(({ path }) => path);
  const disk = [...named.map((arg) => pathOf(command, arg)), ...written].find((path) => DISK.test(path));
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
