// Asks git about files without letting the repository run anything.
import { spawnSync } from 'node:child_process';
import { relative, sep } from 'node:path';
import { findProgram } from '../../support/find-program.ts';
import { MEGABYTE } from '../../support/read-text.ts';

export interface GitStanding {
  /** As in the index, such as "100755". Absent when the file is not tracked. */
  mode?: string;
  /** The place and pattern of the rule that ignores it. */
  ignoredBy?: string;
}

/** Reading the index can start a file monitor, and a partial clone can fetch. Both are the repository's to configure. */
const NO_MONITOR = ['-c', 'core.fsmonitor=', '-c', 'core.hooksPath=/dev/null'];
const NO_FETCH = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none', GIT_OPTIONAL_LOCKS: '0' };

/** How git sees each of the files, which lie under `root`. Undefined when git is missing or will not say. */
export function gitStandings(
  root: string,
  files: readonly string[],
  env: NodeJS.ProcessEnv,
): Map<string, GitStanding> | undefined {
  const program = findProgram('git', env);
  if (!program) return undefined;
  const git = (args: string[], input?: string): string | undefined => {
    const options = { cwd: root, env: { ...env, ...NO_FETCH }, input, timeout: 20_000, maxBuffer: 16 * MEGABYTE };
    const { status, stdout } = spawnSync(program, [...NO_MONITOR, ...args], { ...options, encoding: 'utf8' });
    return status === 0 || status === 1 ? stdout : undefined;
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
