import { relative, sep } from 'node:path';
import { askGit } from '../../support/git.ts';

export interface GitStanding {
  /** As in the index, such as "100755". Absent when the file is not tracked. */
  mode?: string;
  /** The place and pattern of the rule that ignores it. */
  ignoredBy?: string;
}

/** How git sees each of the files, which lie under `root`. Undefined when git is missing or will not say. */
export function gitStandings(
  root: string,
  files: readonly string[],
  env: NodeJS.ProcessEnv,
): Map<string, GitStanding> | undefined {
  const git = (args: string[], input?: string): string | undefined => {
    try {
      const { status, stdout } = askGit(args, { cwd: root, env, input });
      return status === 0 || status === 1 ? stdout : undefined;
    } catch {
      return undefined; // Git hung. The other checks are still worth reporting.
    }
  };
  const names = files.map((file) => relative(root, file).replaceAll(sep, '/'));
  const index = git(['--literal-pathspecs', 'ls-files', '--stage', '-z', '--', ...names]);
  const ignored = git(['check-ignore', '--verbose', '-z', '--stdin'], names.map((name) => `./${name}`).join('\0'));
  if (index === undefined || ignored === undefined) return undefined;
  const modes = new Map(Array.from(index.matchAll(/(\d+) [^\t]*\t([^\0]*)\0/g), ([, mode, name]) => [name, mode]));
  const rules = new Map(
    Array.from(ignored.matchAll(/(.*?)\0(.*?)\0(.*?)\0\.\/(.*?)\0/gs))
      .filter(([, , , pattern]) => !pattern?.startsWith('!'))
      .map(([, file, line, pattern, name]) => [name, `${file}:${line} (${pattern})`]),
  );
  return new Map(files.map((file, at) => [file, { mode: modes.get(names[at]), ignoredBy: rules.get(names[at]) }]));
}
