// Which files a tool is used on, as globs in .gitignore's style.
import { posix } from 'node:path';
import { folderAt, type RepositoryFiles, upwardsFrom } from '../files.ts';
import type { Invocation } from '../parse-commands.ts';
import type { Tool } from './tool.ts';

/** A folder, and the endings in it. Without endings, all that the tool is for. */
interface Area {
  folder: string;
  endings?: string[];
  /** The one file that it consists of. */
  file?: string;
}

function withoutBraces(glob: string, depth: number = 0): string[] {
  const [group, braces, alternatives] = /\{([^{}]*)\}|[@+]?\(([^()]*)\)/.exec(glob) ?? [];
  if (!group || depth > 3) return [glob];
  const choices = (braces?.split(',') ?? alternatives?.split('|') ?? []).slice(0, 20);
  const expanded = choices.map((choice) => glob.replace(group, () => choice.trim()));
  return expanded.flatMap((each) => withoutBraces(each, depth + 1));
}

function areaOf(files: RepositoryFiles, from: string, target: string): Area[] {
  const path = folderAt(from, target.replace(/\/\.\.\.$/, ''));
  const [fixed = '', ...wild] = path.split(/(?:^|\/)(?=[^/]*[*?[])/);
  if (/^[*?[]/.test(path) || wild.length > 0) {
    const [, ending] = /\.(\w+)$/.exec(path) ?? [];
    return [{ folder: /[*?[]/.test(fixed) ? '.' : fixed || '.', endings: ending ? [ending] : undefined }];
  }
  if (files.has(path)) return [{ folder: posix.dirname(path), file: path }];
  return files.isFolder(path) || (target.endsWith('/') && !path.startsWith('..')) ? [{ folder: path }] : [];
}

/** The areas that one use of a tool covers. `operands` are its arguments that are no options. */
export function areasOf(files: RepositoryFiles, { folder, script }: Invocation, operands: readonly string[]): Area[] {
  const targets = (script.globs ?? operands)
    .filter((each) => !each.startsWith('!'))
    .flatMap((each) => withoutBraces(each));
  const areas = targets.flatMap((target) => areaOf(files, script.globs ? script.folder : folder, target));
  return areas.every(({ file }) => file) || targets.some((target) => target.includes('$')) ? [{ folder }] : areas;
}

export function globsFor(tool: Tool, home: string, areas: readonly Area[]): string[] {
  const own = tool.endings?.split(' ');
  const spelled = (all: readonly Area[]): string[] => {
    const pairs = all.flatMap(({ folder, endings }) => {
      const known = own && endings?.filter((ending) => own.includes(ending));
      return ((known?.length ? known : (own ?? endings)) ?? ['*']).map((ending) => ({ folder, ending }));
    });
    const globs = new Set(pairs.map(({ folder, ending }) => `${folder}/*.${ending}`));
    const isCovered = (pair: (typeof pairs)[number]): boolean =>
      upwardsFrom(pair.folder).some((folder) =>
        ['*', pair.ending].some(
          (ending) => (folder !== pair.folder || ending !== pair.ending) && globs.has(`${folder}/*.${ending}`),
        ),
      );
    const needed = new Map<string, Set<string>>();
    for (const pair of pairs)
      if (!isCovered(pair)) needed.set(pair.folder, (needed.get(pair.folder) ?? new Set<string>()).add(pair.ending));
    return [...needed].map(([folder, [...endings]]) => {
      const name = endings.includes('*') ? '*' : `*.${endings.length > 1 ? `{${endings}}` : endings}`;
      return folder === '.' ? name : `${folder}/**/${name}`;
    });
  };
  const named = areas.flatMap(({ file }) => (file ? `/${file}` : []));
  return [...spelled(areas.length > 0 ? areas.filter(({ file }) => !file) : [{ folder: home }]), ...new Set(named)];
}
